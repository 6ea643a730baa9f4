"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withVariable = withVariable;
exports.childrenOf = childrenOf;
exports.membersOf = membersOf;
const mi_1 = require("../../../formats/gdb/mi");
function toVariable({ name, exp, type, numchild, value }) {
    const printed = (0, mi_1.miText)(value);
    const shape = /^\[\d*\]$/.test(printed) ? 'array' : printed.endsWith('{...}') ? 'struct' : 'scalar';
    return { id: (0, mi_1.miText)(name), name: (0, mi_1.miText)(exp), type: (0, mi_1.miText)(type), shape, count: Number(numchild), printed };
}
async function withVariable(gdb, expression, work) {
    const variable = toVariable(await gdb.send(`-var-create - * ${(0, mi_1.quoteMi)(expression)}`));
    try {
        return await work(variable);
    }
    finally {
        await gdb.send(`-var-delete ${variable.id}`);
    }
}
async function childrenOf(gdb, { id, count }, limit = count) {
    const { children } = await gdb.send(`-var-list-children --all-values ${(0, mi_1.quoteMi)(id)} 0 ${Math.min(count, limit)}`);
    return (0, mi_1.tuplesOf)(children).map(toVariable);
}
async function membersOf(gdb, struct) {
    const members = [];
    for (const child of await childrenOf(gdb, struct)) {
        const isGroup = child.type === '' || child.name.startsWith('<anonymous');
        members.push(...(isGroup ? await membersOf(gdb, child) : [child]));
    }
    return members;
}
