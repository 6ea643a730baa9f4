"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.evaluateNumber = exports.printed = void 0;
exports.refusalOf = refusalOf;
exports.checkExpression = checkExpression;
const expression_1 = require("../../../formats/gdb/expression");
const mi_1 = require("../../../formats/gdb/mi");
const process_1 = require("./process");
const REFUSALS = {
    control_character: 'An expression is one line, with no control character.',
    assignment: 'An expression cannot assign. To compare, use ==; to write, station_memory_write.',
    gdb_function: "An expression cannot use gdb's own functions and variables ($_…).",
};
function refusalOf(expression) {
    const effect = (0, expression_1.sideEffectOf)(expression);
    return effect && REFUSALS[effect];
}
async function checkExpression(gdb, expression) {
    const refusal = refusalOf(expression) ?? refusalOf((await gdb.console(`macro expand ${expression}`)).trim());
    if (refusal)
        throw new process_1.GdbRefusal(refusal);
}
const printed = async (gdb, expression) => (0, mi_1.miText)((await gdb.send(`-data-evaluate-expression ${(0, mi_1.quoteMi)(expression)}`)).value);
exports.printed = printed;
const evaluateNumber = async (gdb, expression) => Number(await (0, exports.printed)(gdb, `(unsigned long long)(${expression})`));
exports.evaluateNumber = evaluateNumber;
