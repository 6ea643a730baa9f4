"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbTypes = void 0;
const mi_1 = require("../../formats/gdb/mi");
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
        return (0, expression_1.evaluateNumber)(this.gdb, `&((${type} *)0)->${member}`).catch(process_1.unlessRefused);
    }
    sizeOf(type) {
        return (0, expression_1.evaluateNumber)(this.gdb, `sizeof(${type})`).catch(process_1.unlessRefused);
    }
    async typeOf(variable) {
        const name = expressionFor(variable);
        return name && (0, variables_1.withVariable)(this.gdb, name, async ({ type }) => type).catch(process_1.unlessRefused);
    }
    async referencesIn({ address, size }) {
        const command = `-data-disassemble -s ${address} -e ${address + size} -- 0`;
        const listing = await this.gdb.send(command).catch(process_1.unlessRefused);
        return (0, mi_1.tuplesOf)(listing?.asm_insns).flatMap(({ address: at, inst }) => {
            const to = /(0x[0-9a-f]+) <[^+]+>$/.exec((0, mi_1.miText)(inst))?.[1];
            return to ? { at: Number(at), to: Number(to) } : [];
        });
    }
    async sourceFiles() {
        const listing = await this.gdb.send('-file-list-exec-source-files').catch(process_1.unlessRefused);
        return [...new Set((0, mi_1.tuplesOf)(listing?.files).map(({ fullname }) => (0, mi_1.miText)(fullname)))];
    }
    async elementSize(variable) {
        const name = expressionFor(variable);
        if (!name)
            return undefined;
        return (0, variables_1.withVariable)(this.gdb, name, async ({ shape }) => shape === 'array' ? (0, expression_1.evaluateNumber)(this.gdb, `sizeof(${name}[0])`) : undefined).catch(process_1.unlessRefused);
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
                const size = await (0, expression_1.evaluateNumber)(gdb, `sizeof(${path}[0])`);
                return this.objectIn(`${path}[${Math.floor(offset / size)}]`, offset % size);
            }
            for (const { name, shape } of variable.shape === 'struct' ? await (0, variables_1.membersOf)(gdb, variable) : []) {
                if (shape === 'scalar')
                    continue;
                const member = `${path}.${name}`;
                const inner = offset - (await (0, expression_1.evaluateNumber)(gdb, `(char *)&${member} - (char *)&${path}`));
                if (inner >= 0 && inner < (await (0, expression_1.evaluateNumber)(gdb, `sizeof(${member})`)))
                    return this.objectIn(member, inner);
            }
            return undefined;
        });
    }
}
exports.GdbTypes = GdbTypes;
