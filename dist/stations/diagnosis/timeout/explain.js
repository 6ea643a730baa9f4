"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainTimeout = explainTimeout;
const console_checks_1 = require("./console-checks");
const kernel_checks_1 = require("./kernel-checks");
const CHECKS = [
    kernel_checks_1.interruptStorm,
    kernel_checks_1.blockedInInterrupt,
    kernel_checks_1.deadlock,
    kernel_checks_1.abandonedLock,
    console_checks_1.unsupportedFormat,
    kernel_checks_1.starvation,
    kernel_checks_1.blockedQueue,
    kernel_checks_1.failedDevice,
    console_checks_1.hiddenByLevel,
    console_checks_1.droppedMessages,
    console_checks_1.similarLine,
    kernel_checks_1.nothingLeft,
    console_checks_1.removedPrinter,
    kernel_checks_1.longSleep,
    kernel_checks_1.oldOverflow,
];
const HINTS = ['similar_line', 'long_sleep', 'stack_overflow'];
const MAX_FINDINGS = 3;
const TIMESTAMP = /^\[[\d:.,]+\]/;
function hasNews({ console, quietS, waitedS }) {
    const lines = console
        .trim()
        .split('\n')
        .map((line) => line.replace(TIMESTAMP, '').trim());
    const last = lines.pop();
    return quietS < waitedS / 2 && !!last && !lines.includes(last);
}
function explainTimeout(seen) {
    const snapshot = { looks: [], threads: [], printers: [], ...seen };
    if (seen.awaited && seen.later?.includes(seen.awaited))
        return { causes: [{ kind: 'late', sentence: 'It came just after that.' }], progress: true };
    const causes = CHECKS.flatMap((check) => check(snapshot) ?? []);
    return {
        causes: causes.slice(0, MAX_FINDINGS),
        progress: causes.every(({ kind }) => HINTS.includes(kind)) && hasNews(snapshot),
    };
}
