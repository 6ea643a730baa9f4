"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.startSpareSupervisor = startSpareSupervisor;
exports.takeSupervisor = takeSupervisor;
const node_child_process_1 = require("node:child_process");
const node_path_1 = require("node:path");
const process_identity_1 = require("../system/process-identity");
const programs_1 = require("../system/programs");
const SPARE_MS = 20_000;
let spare;
function start() {
    const child = (0, node_child_process_1.spawn)((0, programs_1.nodeProgram)(), [(0, node_path_1.join)(__dirname, 'supervisor.js')], {
        detached: true,
        stdio: ['pipe', 'pipe', 'ignore'],
        windowsHide: true,
    });
    for (const emitter of [child, child.stdin])
        emitter?.on('error', () => { });
    return child;
}
function holdAsSpare(child) {
    const handles = [child, child.stdin, child.stdout];
    const discard = () => {
        spare?.forget();
        child.kill('SIGKILL');
    };
    const timer = setTimeout(discard, SPARE_MS).unref();
    const forget = () => {
        spare = undefined;
        clearTimeout(timer);
        child.off('exit', forget);
        process.off('exit', discard);
        for (const handle of handles)
            handle?.ref();
    };
    child.on('exit', forget);
    process.on('exit', discard);
    for (const handle of handles)
        handle?.unref();
    spare = { child, forget };
}
function startSpareSupervisor() {
    try {
        if (!spare)
            holdAsSpare(start());
    }
    catch {
    }
}
function takeSupervisor() {
    const taken = spare;
    taken?.forget();
    return taken?.child.pid !== undefined && (0, process_identity_1.identify)(taken.child.pid) ? taken.child : start();
}
