"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.JobToolRunner = exports.ToolFailure = void 0;
const node_path_1 = require("node:path");
const output_1 = require("../jobs/building/output");
const failure_1 = require("../system/failure");
const diagnosis_1 = require("./diagnosis");
class ToolFailure extends Error {
    output;
    constructor(message, output) {
        super(message);
        this.output = output;
    }
}
exports.ToolFailure = ToolFailure;
class JobToolRunner {
    job;
    plan;
    watch;
    makeWatch;
    sources;
    signal;
    scratch;
    output;
    constructor(job, plan, watch, makeWatch, sources) {
        this.job = job;
        this.plan = plan;
        this.watch = watch;
        this.makeWatch = makeWatch;
        this.sources = sources;
        this.signal = job.signal;
        this.scratch = job.file('');
        this.output = this.newOutput();
    }
    async run(words, options = {}) {
        const [program = '', ...args] = words;
        const { cwd = this.plan.dir, env, onLine, onData } = options;
        const command = { program, args, cwd, onData, env: { ...process.env, LANGUAGE: 'en', PWD: cwd, ...env } };
        const { output } = this;
        const exit = await this.job.run(command, (line) => {
            output.read(line);
            onLine?.(line);
        });
        if (exit.ok)
            return;
        if (!exit.started) {
            throw new failure_1.Failure('BUILD_TOOL_ERROR', `${program} ${exit.description}. Install it, or put it on the PATH of this server.`);
        }
        throw new ToolFailure(`${(0, node_path_1.basename)(program)} ${exit.description}`, output);
    }
    forgetFindings() {
        this.output = this.newOutput();
    }
    written() {
        return this.watch.written();
    }
    newOutput() {
        return new output_1.BuildOutput((progress) => this.job.progress(progress), (0, diagnosis_1.readersFor)(this.plan));
    }
}
exports.JobToolRunner = JobToolRunner;
