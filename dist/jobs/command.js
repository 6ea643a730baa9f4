"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runCommand = runCommand;
const node_child_process_1 = require("node:child_process");
const failure_1 = require("../system/failure");
const process_identity_1 = require("../system/process-identity");
const process_tree_1 = require("../system/process-tree");
const DRAIN_MS = 500;
function describeExit(code, signal) {
    return {
        ok: code === 0,
        started: true,
        description: signal ? `was ended by ${signal}` : `exited with code ${code}`,
    };
}
function describeNoStart(error) {
    const description = (0, failure_1.errorCode)(error) === 'ENOENT' ? 'was not found' : `could not be started (${(0, failure_1.errorMessage)(error)})`;
    return { ok: false, started: false, description };
}
async function runCommand({ program, args, cwd, env }, signal, observer) {
    signal.throwIfAborted();
    const child = (0, node_child_process_1.spawn)(program, args, {
        cwd,
        env,
        detached: true,
        stdio: ['ignore', 'pipe', 'pipe'],
        windowsHide: true,
    });
    const exited = new Promise((resolve) => {
        child.on('error', (error) => resolve(describeNoStart(error)));
        child.on('exit', (code, endedBy) => resolve(describeExit(code, endedBy)));
    });
    if (child.pid === undefined)
        return exited;
    const closed = new Promise((resolve) => child.on('close', resolve));
    const leader = (0, process_identity_1.identify)(child.pid) ?? { pid: child.pid, started: '0' };
    let onAbort = () => { };
    const aborted = new Promise((resolve) => {
        onAbort = () => resolve(undefined);
        signal.addEventListener('abort', onAbort);
    });
    observer.onStart(leader);
    child.stdout.on('data', (chunk) => observer.onOutput('stdout', chunk));
    child.stderr.on('data', (chunk) => observer.onOutput('stderr', chunk));
    const exit = await Promise.race([exited, aborted]);
    signal.removeEventListener('abort', onAbort);
    if (!exit?.ok || (0, process_tree_1.hasGroup)(leader))
        await (0, process_tree_1.endProcessTree)(leader);
    await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, DRAIN_MS).unref())]);
    child.stdout.destroy();
    child.stderr.destroy();
    return exited;
}
