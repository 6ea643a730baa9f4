"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.startSpareSupervisor = startSpareSupervisor;
exports.takeSupervisor = takeSupervisor;
const node_path_1 = require("node:path");
const helper_process_1 = require("../system/helper-process");
const process_identity_1 = require("../system/process-identity");
const SPARE_MS = 20_000;
let spare;
const start = () => (0, helper_process_1.startHelper)((0, node_path_1.join)(__dirname, 'supervisor.js'));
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
function startSpareSupervisor(likely) {
    try {
        if (!spare)
            holdAsSpare(start());
        if (likely)
            spare?.child.stdin.write((0, helper_process_1.frame)({ likely }));
    }
    catch {
    }
}
function takeSupervisor() {
    const taken = spare;
    taken?.forget();
    return taken?.child.pid !== undefined && (0, process_identity_1.identify)(taken.child.pid) ? taken.child : start();
}
