"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.JobControl = void 0;
exports.parallelJobs = parallelJobs;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const log_reader_1 = require("../formats/diagnostics/log-reader");
const lines_1 = require("../formats/text/lines");
const text_1 = require("../formats/text/text");
const words_1 = require("../formats/text/words");
const config_1 = require("../system/config");
const failure_1 = require("../system/failure");
const helper_process_1 = require("../system/helper-process");
const lock_1 = require("../system/lock");
const project_1 = require("../system/project");
const records_1 = require("../system/records");
const command_1 = require("./command");
const log_1 = require("./log");
const phase_1 = require("./phase");
const store_1 = require("./store");
const OUTPUT_LENGTH = 600;
const LIVE_INTERVAL_MS = 100;
function parallelJobs(project) {
    const fallback = Math.max(2, Math.floor((0, node_os_1.availableParallelism)() / 4));
    return (0, config_1.configSection)(project, 'jobs')
        .withKeys('max_parallel')
        .get('max_parallel')
        .number({ fallback, min: 1, integer: true });
}
class JobControl {
    project;
    job;
    id;
    onProgram = () => { };
    firstProgram = new Promise((resolve) => {
        this.onProgram = resolve;
    });
    logWriter;
    controller = new AbortController();
    children = new Set();
    parts = new Set();
    pendingSave;
    constructor(project, job) {
        this.project = project;
        this.job = job;
        this.id = job.id;
        this.logWriter = new log_1.LogWriter(this.file('log'));
    }
    get signal() {
        return this.controller.signal;
    }
    abort(reason) {
        this.controller.abort((0, helper_process_1.toLoggedFailure)(reason, (0, project_1.errorLog)(this.project)));
        for (const part of this.parts)
            part.abort(this.signal.reason);
    }
    file(name) {
        return (0, store_1.jobFile)(this.project, this.id, name);
    }
    get reported() {
        return this.job.result;
    }
    progress(progress) {
        this.job.progress = progress;
        this.saveSoon();
    }
    report(fields) {
        Object.assign(this.job.result, fields);
        if ('station' in fields || 'steps' in fields)
            this.saveSoon();
    }
    offerImage(image) {
        this.job.image = image;
    }
    get module() {
        return this.job.module;
    }
    describeModule(module) {
        this.job.module = module;
    }
    log(text) {
        try {
            this.logWriter.write(typeof text === 'string' ? Buffer.from(text) : text);
        }
        catch (error) {
            this.abort(error);
        }
    }
    exclusively(lock, work) {
        const { signal, project } = this;
        const places = parallelJobs(project);
        const inTurn = async () => {
            await (0, store_1.runningJobs)(project);
            return (0, lock_1.withLock)((0, node_path_1.join)(project.stateDir, 'slots'), work, { signal, places });
        };
        return (0, lock_1.withLock)(lock, inTurn, { signal });
    }
    async run(command, onLine) {
        this.log(`$ ${(0, words_1.joinWords)([command.program, ...command.args])}\n`);
        let previous = '';
        const takeLine = (line) => {
            const earlier = log_reader_1.NINJA_STATUS.test(line) && log_reader_1.NINJA_STATUS.test(previous)
                ? this.job.output.slice(0, -previous.length - 1)
                : this.job.output;
            previous = (0, text_1.clip)(line, 200);
            this.job.output = `${earlier}${previous}\n`;
            if (this.job.output.length > 8 * OUTPUT_LENGTH)
                this.job.output = (0, text_1.lastLines)(this.job.output, OUTPUT_LENGTH);
            onLine?.(line);
        };
        const splitters = { stdout: new lines_1.LineSplitter(takeLine), stderr: new lines_1.LineSplitter(takeLine) };
        const exit = await (0, command_1.runCommand)(command, this.signal, {
            onStart: (child) => this.adopt(child),
            onOutput: (stream, chunk) => {
                this.log(chunk);
                splitters[stream].write(chunk);
                this.saveSoon();
            },
        });
        splitters.stdout.end();
        splitters.stderr.end();
        this.signal.throwIfAborted();
        return exit;
    }
    async inPart({ kind, subject, blank, timeoutS }, work) {
        const record = {
            ...this.job,
            id: (0, store_1.newJobId)().replace(/^\w+/, (Number.parseInt(this.id, 36) - 1).toString(36)),
            kind,
            subject,
            created_at: new Date().toISOString(),
            progress: { phase: 'queued' },
            output: '',
            result: { ...blank },
        };
        (0, store_1.createJob)(this.project, record);
        const part = new JobControl(this.project, record);
        this.parts.add(part);
        if (this.signal.aborted)
            part.abort(this.signal.reason);
        const timer = timeoutS === undefined ? undefined : part.stopAfter(timeoutS);
        const failure = await part.failureOf(() => work(part));
        clearTimeout(timer);
        return part.finish(failure);
    }
    stopAfter(seconds) {
        return setTimeout(() => {
            const { progress } = this.job;
            const advice = (0, phase_1.isHeldUp)(progress)
                ? 'Raise timeout_s, or end what holds it up'
                : 'See build_log, or raise timeout_s';
            const message = `The job was stopped after ${seconds} s, while ${(0, phase_1.describePhase)(progress)}. ${advice}.`;
            this.abort(new failure_1.Failure('TIMEOUT', message));
        }, seconds * 1000);
    }
    async failureOf(work) {
        try {
            await work();
            return undefined;
        }
        catch (error) {
            const failure = (0, helper_process_1.toLoggedFailure)(this.signal.aborted ? this.signal.reason : error, (0, project_1.errorLog)(this.project));
            this.report({ ...failure.details });
            return failure;
        }
    }
    finish(failure) {
        const job = this.close();
        const ended = {
            ...job,
            status: failure ? 'failed' : 'complete',
            progress: failure
                ? job.progress
                : { done: job.progress.done, total: job.progress.total, phase: 'done' },
            finished_at: new Date().toISOString(),
            code: failure?.code,
            error: failure?.message,
        };
        (0, store_1.finishJob)(this.project, ended);
        return ended;
    }
    close() {
        clearTimeout(this.pendingSave);
        this.logWriter.close();
        return { ...this.job, output: (0, text_1.lastLines)(this.job.output, OUTPUT_LENGTH) };
    }
    adopt(child) {
        this.children.add(child);
        this.onProgram();
        this.save();
    }
    saveSoon() {
        this.pendingSave ??= setTimeout(() => this.save(), LIVE_INTERVAL_MS);
    }
    save() {
        clearTimeout(this.pendingSave);
        this.pendingSave = undefined;
        const { progress, output } = this.job;
        const { station, steps } = this.reported;
        const live = {
            progress,
            result: { station, steps },
            output: (0, text_1.lastLines)(output, OUTPUT_LENGTH),
            children: [...this.children],
        };
        try {
            (0, records_1.writeRecord)(this.file('live.json'), live, { durable: false });
        }
        catch (error) {
            this.abort(error);
        }
    }
}
exports.JobControl = JobControl;
