"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Child = exports.describeExit = void 0;
const node_child_process_1 = require("node:child_process");
const files_1 = require("../../system/files");
const tether_1 = require("../../system/tether");
const station_1 = require("../station");
const pseudo_terminal_1 = require("./pseudo-terminal");
const DRAIN_MS = 500;
const MESSAGES_KEPT = 4000;
const EARLY_INPUT_KEPT = 4000;
const describeExit = ({ code, signal }) => signal ? `was ended by ${signal}` : `exited with code ${code}`;
exports.describeExit = describeExit;
class Child {
    exit;
    ended;
    started;
    process;
    terminal;
    earlyInput = '';
    constructor({ station, log, env }, [program = '', ...args], stderr) {
        const cwd = (0, station_1.stationPath)(station, 'work');
        (0, files_1.makeFolder)(cwd);
        const child = (0, node_child_process_1.spawn)(program, args, { cwd, env, detached: true, windowsHide: true });
        const untether = child.pid === undefined ? undefined : (0, tether_1.tether)(child.pid);
        let messages = '';
        child.stdin.on('error', () => { });
        log.capture(child.stdout);
        if (stderr === 'console') {
            log.capture(child.stderr);
            void (0, pseudo_terminal_1.followPseudoTerminal)(child.stdout, log).then((terminal) => {
                this.terminal = terminal;
                if (this.earlyInput)
                    terminal?.write(this.earlyInput);
            });
        }
        else {
            child.stderr.on('data', (chunk) => {
                messages = (messages + chunk).slice(-MESSAGES_KEPT);
            });
        }
        child.on('exit', () => {
            (0, tether_1.killGroup)(child);
            untether?.();
            setTimeout(() => {
                child.stdout.destroy();
                child.stderr.destroy();
            }, DRAIN_MS);
        });
        this.process = child;
        this.started = new Promise((resolve, reject) => {
            child.on('spawn', resolve).on('error', reject);
        });
        this.ended = new Promise((resolve) => {
            child.on('close', (code, signal) => {
                this.exit = { code, signal, messages };
                resolve(this.exit);
            });
        });
    }
    send(text) {
        if (!this.terminal && this.earlyInput.length < EARLY_INPUT_KEPT)
            this.earlyInput += text;
        (this.terminal ?? this.process.stdin)?.write(text);
    }
    async stop() {
        if (this.process.exitCode === null && this.process.signalCode === null)
            (0, tether_1.killGroup)(this.process);
        await this.ended;
    }
}
exports.Child = Child;
