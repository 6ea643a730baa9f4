"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.startProgram = startProgram;
const node_child_process_1 = require("node:child_process");
const process_identity_1 = require("./process-identity");
const process_tree_1 = require("./process-tree");
const programs_1 = require("./programs");
const watchdog_1 = require("./watchdog");
const isWindows = process.platform === 'win32';
const watchdogFor = (marker) => (isWindows ? undefined : (0, watchdog_1.startWatchdog)(marker));
function startProgram(program, args, options = {}) {
    const marker = `BRINGUP_TREE_${(0, process_identity_1.randomWord)()}`;
    const env = { ...(0, programs_1.withUtf8Output)(options.env), [marker]: '1' };
    const invocation = (0, programs_1.invocationOf)(program, args, { cwd: options.cwd, env });
    const watchdog = watchdogFor(marker);
    let child;
    try {
        child = (0, node_child_process_1.spawn)(invocation.file, invocation.args, {
            ...options,
            ...invocation.options,
            env,
            detached: !isWindows,
        });
    }
    catch (error) {
        watchdog?.dismiss();
        throw error;
    }
    const { pid } = child;
    if (pid === undefined) {
        watchdog?.dismiss();
        return { child, tree: undefined, end: async () => { }, finish: async () => { } };
    }
    watchdog?.follow(pid);
    const tree = { pid, started: (0, process_identity_1.identify)(pid)?.started ?? process_identity_1.UNKNOWN_START, pid_space: (0, process_identity_1.pidSpace)(), marker };
    let ending;
    const endOnce = (work) => {
        ending ??= Promise.resolve(work()).then(() => watchdog?.dismiss());
        return ending;
    };
    const killIfRunning = () => child.exitCode === null && child.signalCode === null && (0, process_tree_1.killProcess)(pid);
    const mayHaveLeftSome = () => !isWindows && (child.exitCode !== 0 || (0, process_tree_1.signalProcess)(-pid, 0));
    return {
        child,
        tree,
        end: (graceMs = process_tree_1.GRACE_MS) => endOnce(() => (isWindows ? killIfRunning() : (0, process_tree_1.endMembers)(tree, graceMs))),
        finish: () => endOnce(() => mayHaveLeftSome() && (0, process_tree_1.endMembers)({ pid }, process_tree_1.GRACE_MS)),
    };
}
