"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.checkExpressionList = checkExpressionList;
exports.planOf = planOf;
const failure_1 = require("../../system/failure");
const validate_1 = require("../../tool/validate");
const expression_1 = require("../gdb/mi/expression");
const MAX_EXPRESSIONS = 32;
const MAX_LENGTH = 500;
function checkExpressionList(expressions) {
    if (expressions.length > MAX_EXPRESSIONS || expressions.some(({ length }) => length > MAX_LENGTH))
        throw (0, validate_1.invalidArgument)('expressions', `takes at most ${MAX_EXPRESSIONS}, each of at most ${MAX_LENGTH} characters.`);
}
function planOf(args) {
    const { break_at, watch, step, condition, hits = 1, expressions = [] } = args;
    const goals = [];
    if (break_at !== undefined)
        goals.push({ kind: 'break_at', place: break_at });
    if (watch !== undefined)
        goals.push({ kind: 'watch', expression: watch });
    if (step !== undefined)
        goals.push({ kind: 'step', direction: step });
    const [goal, another] = goals;
    if (!goal)
        return undefined;
    if (another)
        throw new failure_1.Failure('INVALID_ARGUMENTS', `Pass "${goal.kind}" or "${another.kind}", not both.`);
    if (/\p{Cc}/u.test(break_at ?? ''))
        throw (0, validate_1.invalidArgument)('break_at', 'must be FILE:LINE or a function, on one line.');
    for (const name of ['watch', 'condition']) {
        const refusal = (0, expression_1.refusalOf)(args[name] ?? '');
        if (refusal)
            throw (0, validate_1.invalidArgument)(name, `is refused. ${refusal}`);
    }
    checkExpressionList(expressions);
    return { goal, condition, hits, expressions };
}
