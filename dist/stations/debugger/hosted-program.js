"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hostedProgram = exports.memoryThrough = void 0;
const mi_1 = require("../../formats/gdb/mi");
const elf_1 = require("../../formats/images/elf");
const expression_1 = require("../gdb/mi/expression");
const process_1 = require("../gdb/mi/process");
const stack_1 = require("../gdb/mi/stack");
const memoryThrough = (gdb, { elf }) => ({
    wordBytes: (0, elf_1.wordBytesOf)(elf),
    word: async (address) => Number.isNaN(address)
        ? undefined
        : (0, expression_1.evaluateNumber)(gdb, `*(unsigned long *)${address}`).catch(process_1.unlessRefused),
    async bytes(address, length) {
        const answer = await gdb.send(`-data-read-memory-bytes ${address} ${length}`).catch(process_1.unlessRefused);
        const bytes = Buffer.from((0, mi_1.miText)((0, mi_1.tuplesOf)(answer?.memory)[0]?.contents), 'hex');
        return bytes.length === length ? bytes : undefined;
    },
});
exports.memoryThrough = memoryThrough;
const hostedProgram = (gdb, symbols, threadIds) => ({
    ...(0, exports.memoryThrough)(gdb, symbols),
    threadIds,
    async framesOf(id) {
        await gdb.send(`-thread-select ${id}`);
        return (0, stack_1.listFrames)(gdb);
    },
    async numberIn(id, functionName, expression) {
        await gdb.send(`-thread-select ${id}`);
        return gdb
            .console(`frame function ${functionName}`)
            .then(() => (0, expression_1.evaluateNumber)(gdb, expression))
            .catch(process_1.unlessRefused);
    },
    async pointersTo(pointer) {
        const { bits, sections } = symbols.elf;
        const places = [];
        for (const { address, size } of sections.filter(({ writable, size }) => writable && size > 8)) {
            const search = `find /${bits === 64 ? 'g' : 'w'} ${address}, +${size}, ${pointer}`;
            const found = await gdb.console(search).catch(process_1.unlessRefused);
            places.push(...(found?.match(/^0x\w+/gm) ?? []).map(Number));
        }
        return places;
    },
});
exports.hostedProgram = hostedProgram;
