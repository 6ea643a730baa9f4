"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SupervisorLink = void 0;
const json_1 = require("../formats/json");
const failure_1 = require("../system/failure");
const process_identity_1 = require("../system/process-identity");
const programs_1 = require("../system/programs");
const supervisor_process_1 = require("./supervisor-process");
class SupervisorLink {
    identity;
    ended;
    child;
    constructor() {
        const child = (0, supervisor_process_1.takeSupervisor)();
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
            child.stdout.on('close', () => {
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
