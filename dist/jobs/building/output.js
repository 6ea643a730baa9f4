"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.BuildOutput = void 0;
const node_path_1 = require("node:path");
const sub_makes_1 = require("../../formats/build-tools/sub-makes");
const log_reader_1 = require("../../formats/diagnostics/log-reader");
const root_cause_1 = require("../../formats/diagnostics/root-cause");
const files_1 = require("../../system/files");
const MAX_KEPT_WARNINGS = 100;
const isWarning = ({ severity }) => severity === 'warning';
const isAboutKconfig = ({ kind }) => kind === 'kconfig_warning';
class BuildOutput {
    onProgress;
    log;
    subMakes = new sub_makes_1.SubMakes();
    stepsRun = new Set();
    constructor(onProgress = () => { }, extraReaders = []) {
        this.onProgress = onProgress;
        this.log = new log_reader_1.LogReader({ extraReaders, onStep: (step) => this.noteStep(step) });
    }
    read(line) {
        const before = this.log.ninja;
        this.log.read(this.withFullPath(line));
        const status = this.log.ninja;
        if (status && status !== before)
            this.onProgress({ phase: 'building', done: status.done, total: status.total });
        else
            this.readMake(line);
    }
    standingWarnings(earlier, stands) {
        const kept = earlier.filter((warning) => warning.step === undefined ? stands(warning) : !this.stepsRun.has(warning.step));
        return [...kept, ...this.log.finish().filter(isWarning)]
            .sort((a, b) => Number(isAboutKconfig(b)) - Number(isAboutKconfig(a)))
            .slice(0, MAX_KEPT_WARNINGS);
    }
    causes(unexplained, standing = []) {
        const found = this.log.finish();
        const missing = found.flatMap(({ kind, subject }) => (kind === 'link_undefined' && subject) || []);
        const stillTells = (warning) => !found.includes(warning) &&
            (isAboutKconfig(warning) || missing.some((symbol) => warning.message.includes(symbol)));
        return (0, root_cause_1.rootCauseFirst)([...found, ...standing.filter(stillTells)], unexplained);
    }
    noteStep(step) {
        if (!this.stepsRun.has(step))
            this.stepsRun.add(structuredClone(step));
    }
    readMake(line) {
        const percent = /^\[ *(\d+)%\] /.exec(line)?.[1];
        if (percent)
            this.onProgress({ phase: 'building', done: Number(percent), total: 100 });
        this.subMakes.read(line);
    }
    withFullPath(line) {
        const name = this.subMakes.open.length > 0 ? /^([\w.][^\s:]{0,255}):\d+:/.exec(line)?.[1] : undefined;
        const folder = name && this.subMakes.open.findLast((open) => (0, files_1.isFile)((0, node_path_1.join)(open, name)));
        return folder ? `${folder}/${line}` : line;
    }
}
exports.BuildOutput = BuildOutput;
