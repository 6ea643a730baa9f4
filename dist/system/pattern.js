"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.literalPattern = literalPattern;
exports.execWithLimit = execWithLimit;
exports.regexPattern = regexPattern;
const node_events_1 = require("node:events");
const node_vm_1 = require("node:vm");
const node_worker_threads_1 = require("node:worker_threads");
const text_1 = require("../formats/text/text");
const failure_1 = require("./failure");
const LIMIT_MS = 2000;
const HARMLESS_WAYS = 1e7;
const SLOW_TRY_MS = 20;
const SEARCHER = `
  const { parentPort, workerData: pattern } = require('node:worker_threads');
  parentPort.on('message', (text) => {
    const match = pattern.exec(text);
    parentPort.postMessage(match ? match.index + match[0].length : undefined);
  });`;
function literalPattern(wanted) {
    return {
        endOfMatch: async (text) => (text.includes(wanted) ? text.indexOf(wanted) + wanted.length : undefined),
        close: () => { },
    };
}
function compile(source, argument) {
    try {
        return new RegExp(source, 'm');
    }
    catch (error) {
        throw new failure_1.Failure('INVALID_ARGUMENTS', `Argument "${argument}" is wrong. ${(0, failure_1.errorMessage)(error)}.`);
    }
}
const tooSlow = (subject) => new failure_1.Failure('INVALID_ARGUMENTS', `${subject} took over ${LIMIT_MS / 1000} s to try. Avoid nested repeats such as (a+)+.`);
let limited;
const slowMs = new WeakMap();
function waysToTry({ source }, { length }) {
    const count = (signs) => source.match(signs)?.length ?? 0;
    if (/\)[*+{]/.test(source))
        return Infinity;
    return (length + 1) ** (count(/[*+{]/g) + 1) * 2 ** count(/[|?]/g);
}
function execWithLimit(pattern, text) {
    limited ??= { script: new node_vm_1.Script('pattern.exec(text)'), context: (0, node_vm_1.createContext)({}) };
    const spent = slowMs.get(pattern) ?? 0;
    const before = process.cpuUsage();
    try {
        if (spent === 0 && waysToTry(pattern, text) <= HARMLESS_WAYS)
            return pattern.exec(text);
        const timeout = Math.max(1, Math.ceil(LIMIT_MS - spent));
        return limited.script.runInContext(Object.assign(limited.context, { pattern, text }), { timeout });
    }
    catch {
        throw tooSlow(`The expression /${(0, text_1.clip)(pattern.source, 80)}/`);
    }
    finally {
        const ms = process.cpuUsage(before).user / 1000;
        if (ms > SLOW_TRY_MS)
            slowMs.set(pattern, spent + ms);
    }
}
async function regexPattern(source, argument) {
    const worker = new node_worker_threads_1.Worker(SEARCHER, { eval: true, workerData: compile(source, argument) });
    await (0, node_events_1.once)(worker, 'online');
    return {
        async endOfMatch(text) {
            worker.postMessage(text);
            try {
                return (await (0, node_events_1.once)(worker, 'message', { signal: AbortSignal.timeout(LIMIT_MS) }))[0];
            }
            catch {
                throw tooSlow(`Argument "${argument}"`);
            }
        },
        close: () => void worker.terminate(),
    };
}
