"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runCommand = runCommand;
const failure_1 = require("../system/failure");
const start_program_1 = require("../system/start-program");
const DRAIN_MS = 500;
function describeExit(code, signal) {
    return {
        ok: code === 0,
        started: true,
        description: signal ? `was ended by ${signal}` : `exited with code ${code}`,
    };
}
function describeNoStart(error) {
    const description = (0, failure_1.errorCode)(error) === 'ENOENT' ? 'was not found' : `could not be started (${(0, failure_1.errorMessage)(error)})`;
    return { ok: false, started: false, description };
}
async function runCommand({ program, args, cwd, env, onData }, signal, observer) {
    signal.throwIfAborted();
    const { child, tree, end, finish } = (0, start_program_1.startProgram)(program, args, {
        cwd,
        env,
        stdio: ['ignore', 'pipe', 'pipe'],
    });
    const exited = new Promise((resolve) => {
        child.on('error', (error) => resolve(describeNoStart(error)));
        child.on('exit', (code, endedBy) => resolve(describeExit(code, endedBy)));
    });
    if (!tree)
        return exited;
    const closed = new Promise((resolve) => child.on('close', resolve));
    let onAbort = () => { };
    const aborted = new Promise((resolve) => {
        onAbort = () => resolve(undefined);
        signal.addEventListener('abort', onAbort);
    });
    observer.onStart?.(tree);
    child.stdout?.on('data', onData ?? ((chunk) => observer.onOutput('stdout', chunk)));
    child.stderr?.on('data', (chunk) => observer.onOutput('stderr', chunk));
    const exit = await Promise.race([exited, aborted]);
    signal.removeEventListener('abort', onAbort);
    await (exit ? finish() : end());
    await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, DRAIN_MS).unref())]);
    child.stdout?.destroy();
    child.stderr?.destroy();
    return exited;
}
