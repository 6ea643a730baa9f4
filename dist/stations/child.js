"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Child = void 0;
const files_1 = require("../system/files");
const start_program_1 = require("../system/start-program");
const station_1 = require("./station");
const DRAIN_MS = 500;
const MESSAGES_KEPT = 4000;
class Child {
    ending;
    ended;
    started;
    messages = '';
    program;
    constructor(station, [name = '', ...args], env, stdio, cwd = (0, station_1.stationPath)(station, 'work')) {
        (0, files_1.makeFolder)(cwd);
        this.program = (0, start_program_1.startProgram)(name, args, { cwd, env, stdio });
        const { child } = this.program;
        for (const stream of child.stdio)
            stream?.on('error', () => { });
        child.on('exit', () => {
            void this.program.end(0);
            setTimeout(() => {
                for (const stream of child.stdio)
                    stream?.destroy();
            }, DRAIN_MS);
        });
        this.started = new Promise((resolve, reject) => {
            child.on('spawn', resolve).on('error', reject);
        });
        this.started.catch(() => { });
        this.ended = new Promise((resolve) => {
            child.on('close', (code, signal) => {
                this.ending = { code, signal };
                resolve(this.ending);
            });
        });
    }
    get process() {
        return this.program.child;
    }
    keepMessages(...streams) {
        for (const stream of streams) {
            stream?.on('data', (chunk) => {
                this.messages = (this.messages + chunk).slice(-MESSAGES_KEPT);
            });
        }
        return this;
    }
    async stop(graceMs = 0) {
        await this.program.end(graceMs);
        await this.ended;
    }
}
exports.Child = Child;
