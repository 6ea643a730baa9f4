"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.failed = exports.passed = void 0;
exports.failedWith = failedWith;
exports.attempt = attempt;
exports.checkProgram = checkProgram;
const failure_1 = require("./failure");
const programs_1 = require("./programs");
const passed = (name, detail) => ({ name, ok: true, detail, fix: null });
exports.passed = passed;
const failed = (name, detail, fix) => ({
    name,
    ok: false,
    detail,
    fix,
});
exports.failed = failed;
function failedWith(name, error) {
    const { message } = (0, failure_1.toFailure)(error);
    const [, cause = message, fix = 'Please report it.'] = /^(.*?\.) ([A-Z].*)/s.exec(message) ?? [];
    return { ...(0, exports.failed)(name, cause, fix), output: (0, failure_1.outputOf)(error) };
}
async function attempt(name, fix, check) {
    try {
        return await check();
    }
    catch (error) {
        return (0, exports.failed)(name, (0, failure_1.toFailure)(error).message, fix);
    }
}
async function checkProgram({ name, program, fix, minimum, env }) {
    const path = /[\\/]/.test(program) ? program : (0, programs_1.findProgram)(program, (0, programs_1.pathFolders)(env));
    if (!path)
        return (0, exports.failed)(name, `${program} is not on PATH.`, fix);
    const { ok, stdout, stderr } = await (0, programs_1.captureOutput)(path, ['--version'], { env, timeoutMs: 20_000 });
    if (!ok)
        return (0, exports.failed)(name, `${path} does not run: ${stderr.trim().split('\n').at(-1)?.slice(0, 200)}`, fix);
    const version = /\d+\.\d+(\.\d+)?/.exec(stdout.replace(/\(.*?\)/g, '') + stderr)?.[0] ?? 'unknown version';
    const isOld = minimum !== undefined && version.localeCompare(minimum, 'en', { numeric: true }) < 0;
    return isOld
        ? (0, exports.failed)(name, `${path} is ${version}; ${minimum} is needed.`, fix)
        : (0, exports.passed)(name, `${version}, ${path}`);
}
