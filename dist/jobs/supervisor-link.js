"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SupervisorLink = void 0;
const node_child_process_1 = require("node:child_process");
const node_path_1 = require("node:path");
const json_1 = require("../formats/json");
const failure_1 = require("../system/failure");
const process_identity_1 = require("../system/process-identity");
const programs_1 = require("../system/programs");
class SupervisorLink {
    identity;
    ended;
    child;
    constructor(jobId) {
        const args = [(0, node_path_1.join)(__dirname, 'supervisor.js'), jobId];
        const child = (0, node_child_process_1.spawn)((0, programs_1.nodeProgram)(), args, {
            detached: true,
            stdio: ['pipe', 'pipe', 'ignore'],
            windowsHide: true,
        });
        for (const emitter of [child, child.stdin])
            emitter?.on('error', () => { });
        const identity = child.pid === undefined ? undefined : (0, process_identity_1.identify)(child.pid);
        if (!identity)
            throw new failure_1.Failure('SUPERVISOR_FAILED', `${(0, programs_1.nodeProgram)()} could not be started. Put node on PATH.`);
        this.child = child;
        this.identity = identity;
        let lastWords = '';
        child.stdout.on('data', (chunk) => {
            lastWords += chunk;
        });
        this.ended = new Promise((resolve) => {
            child.on('close', () => {
                const told = (0, json_1.tryParseJson)(lastWords);
                resolve((0, json_1.isObject)(told) ? new failure_1.Failure(String(told.code), String(told.message)) : undefined);
            });
        });
    }
    tell(message) {
        return new Promise((resolve) => this.child.stdin?.write(`${JSON.stringify(message)}\n`, resolve));
    }
    close() {
        this.child.stdin?.end();
    }
}
exports.SupervisorLink = SupervisorLink;
