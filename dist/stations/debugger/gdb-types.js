"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbTypes = void 0;
const expression_1 = require("../gdb/mi/expression");
const process_1 = require("../gdb/mi/process");
const variables_1 = require("../gdb/mi/variables");
const KERNEL_OBJECT = /^(?:(?:const|volatile|struct) )*k_\w+$/;
const expressionFor = (variable) => /^[\w:<>(),*& ]+$/.test(variable) ? variable : undefined;
class GdbTypes {
    gdb;
    constructor(gdb) {
        this.gdb = gdb;
    }
    offsetOf(type, member) {
        return (0, expression_1.numberOf)(this.gdb, `&((${type} *)0)->${member}`).catch(process_1.unlessRefused);
    }
    async elementSize(variable) {
        const name = expressionFor(variable);
        if (!name)
            return undefined;
        return (0, variables_1.withVariable)(this.gdb, name, async ({ shape }) => shape === 'array' ? (0, expression_1.numberOf)(this.gdb, `sizeof(${name}[0])`) : undefined).catch(process_1.unlessRefused);
    }
    async kernelObjectAt(variable, offset) {
        const name = expressionFor(variable);
        return name && this.objectIn(name, offset).catch(process_1.unlessRefused);
    }
    objectIn(path, offset) {
        const { gdb } = this;
        return (0, variables_1.withVariable)(gdb, path, async (variable) => {
            if (KERNEL_OBJECT.test(variable.type))
                return path;
            if (variable.shape === 'array') {
                const size = await (0, expression_1.numberOf)(gdb, `sizeof(${path}[0])`);
                return this.objectIn(`${path}[${Math.floor(offset / size)}]`, offset % size);
            }
            for (const { name, shape } of variable.shape === 'struct' ? await (0, variables_1.membersOf)(gdb, variable) : []) {
                if (shape === 'scalar')
                    continue;
                const member = `${path}.${name}`;
                const inner = offset - (await (0, expression_1.numberOf)(gdb, `(char *)&${member} - (char *)&${path}`));
                if (inner >= 0 && inner < (await (0, expression_1.numberOf)(gdb, `sizeof(${member})`)))
                    return this.objectIn(member, inner);
            }
            return undefined;
        });
    }
}
exports.GdbTypes = GdbTypes;
