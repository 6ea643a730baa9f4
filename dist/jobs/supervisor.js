"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
const failure_1 = require("../system/failure");
const control_1 = require("./control");
const store_1 = require("./store");
const CLEAN_UP_MS = 8000;
function abandoned(signal) {
    return new Promise((_resolve, reject) => {
        signal.addEventListener('abort', () => setTimeout(reject, CLEAN_UP_MS, signal.reason));
    });
}
function giveUp(error) {
    const { code, message } = (0, failure_1.toFailure)(error);
    process.stdout.on('error', () => { }).write(JSON.stringify({ code, message }), () => process.exit(1));
}
async function supervise(control, { project, runner, input, timeoutS }) {
    const timeout = new failure_1.Failure('TIMEOUT', `The job was stopped after ${timeoutS} s. See build_log, or raise timeout_s.`);
    setTimeout(() => control.abort(timeout), timeoutS * 1000);
    let failure;
    try {
        const { run } = require(runner);
        await Promise.race([run(control, input), abandoned(control.signal)]);
    }
    catch (error) {
        failure = (0, failure_1.toFailure)(control.signal.aborted ? control.signal.reason : error);
        control.report({ ...failure.details });
    }
    const job = control.close();
    (0, store_1.pruneJobs)(project);
    (0, store_1.finishJob)(project, {
        ...job,
        status: failure ? 'failed' : 'complete',
        progress: failure ? job.progress : { ...job.progress, phase: 'done' },
        finished_at: new Date().toISOString(),
        code: failure?.code,
        error: failure?.message,
    });
}
function main() {
    let control;
    let released = false;
    const cancel = (reason) => control ? control.abort(new failure_1.Failure('CANCELLED', reason)) : process.exit(1);
    process.on('SIGTERM', () => cancel('The job was cancelled.'));
    process.on('uncaughtException', (error) => (control ? control.abort(error) : giveUp(error)));
    let unread = '';
    process.stdin.setEncoding('utf8').on('data', (text) => {
        const lines = (unread + text).split('\n');
        unread = lines.pop() ?? '';
        for (const message of lines.map((line) => JSON.parse(line))) {
            if (message === 'release')
                released = true;
            else {
                control = new control_1.JobControl(message.project, message.job);
                supervise(control, message).then(() => process.exit(0), giveUp);
            }
        }
    });
    process.stdin.on('close', () => released || cancel('The job was cancelled, because its caller went away.'));
}
main();
