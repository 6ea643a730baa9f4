"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.evalStep = void 0;
const expression_1 = require("../../formats/gdb/expression");
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const run_1 = require("../run");
const step_1 = require("../step");
const typist_1 = require("../typist");
const LOOK_EVERY_MS = 50;
const VARIABLE = /(?<![\w.'">])[A-Za-z_]\w*(?:(?:\.|->)\w+|\[\w+\])*/g;
const MAX_SHOWN = 4;
async function isTrue({ link }, expression) {
    const asTruth = `!!(${expression})`;
    const { values, errors = {} } = await link.evaluate([asTruth]);
    const error = errors[asTruth];
    if (error === undefined || error.startsWith('Cannot access memory'))
        return Number(values[asTruth]) === 1;
    throw new failure_1.Failure('INVALID_ARGUMENTS', `The step eval ${(0, step_1.quoted)(expression)} cannot be worked out: ${error}`);
}
async function describeOperands({ link }, expression) {
    const names = [...new Set(expression.match(VARIABLE))].slice(0, MAX_SHOWN);
    const { values } = names.length > 0 ? await link.evaluate(names) : { values: {} };
    return Object.entries(values)
        .filter(([name, value]) => value !== null && value !== name)
        .map(([name, value]) => `${name} = ${(0, text_1.clip)(JSON.stringify(value), 60)}`)
        .join(', ');
}
async function awaitVariables(run, deadline) {
    await run.until(() => !run.listener.boots.isBeforeEntry, deadline);
    await run.awaitStart(typist_1.QUIET_MS);
}
async function awaitTruth(run, expression, limits, wasFalse) {
    const deadline = run.deadline(limits);
    const earliest = run.startedAt + (limits.notBefore ?? 0);
    await awaitVariables(run, deadline);
    let believedFrom = wasFalse || run.hasReacted ? 0 : Math.min(deadline, run.reactionEnd);
    for (let askedAt = await run.pause(run.now);;) {
        if (!run.listener.boots.isBeforeEntry && (await isTrue(run, expression))) {
            if (askedAt >= believedFrom)
                return;
            askedAt = await run.pause(believedFrom);
            continue;
        }
        believedFrom = 0;
        await run.until(run_1.never, askedAt);
        if (askedAt >= deadline) {
            const problem = `${(0, step_1.quoted)(expression)} did not become true ${run.inTime(limits)}.`;
            throw run.miss({ verdict: 'failed', problem, seen: await describeOperands(run, expression) });
        }
        askedAt = await run.pause(Math.min(askedAt < earliest ? earliest : deadline, askedAt + LOOK_EVERY_MS));
    }
}
exports.evalStep = {
    key: 'eval',
    options: step_1.LIMIT_KEYS,
    read(value, step) {
        const [expression, limits] = [value.text().trim(), (0, step_1.readLimits)(step)];
        if (expression === '')
            value.refuse('is empty');
        if ((0, expression_1.sideEffectOf)(expression))
            value.refuse('may only read, on one line: no assignment, ++ or --. A comparison is written ==');
        let wasFalse = false;
        return {
            words: `eval ${(0, step_1.quoted)(expression)}`,
            when: `before ${(0, step_1.quoted)(expression)} was true`,
            looks: expression.search(VARIABLE) >= 0,
            needs: 'debugger',
            async beforeAction(run) {
                await run.pause(run.now);
                wasFalse = !(await isTrue(run, expression));
            },
            async perform(run) {
                await awaitTruth(run, expression, limits, wasFalse);
                run.checkNotEarly(limits, `${(0, step_1.quoted)(expression)} was true`);
            },
        };
    },
};
