"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.frameRuleAt = frameRuleAt;
const format_error_1 = require("../format-error");
const dwarf_reader_1 = require("./dwarf-reader");
const CIE_ID = 0xffffffff;
const GENERAL_REGISTERS = 32;
const copy = (rule) => ({ ...rule, saved: new Map(rule.saved) });
class Interpreter {
    distance;
    rule = { register: 0, offset: 0, saved: new Map() };
    initial = this.rule;
    remembered = [];
    codeUnit;
    dataUnit;
    constructor(common, distance) {
        this.distance = distance;
        common.uint(4);
        const version = common.uint(1);
        if (common.uint(1) !== 0)
            throw new format_error_1.FormatError('the call frame information is augmented');
        if (version >= 4)
            common.uint(2);
        this.codeUnit = common.leb();
        this.dataUnit = common.leb(true);
        common.leb();
        this.run(common);
        this.initial = copy(this.rule);
    }
    run(code) {
        while (!code.done && this.distance >= 0) {
            const byte = code.uint(1);
            if (byte >> 6 === 1)
                this.advance(byte & 0x3f);
            else if (byte >> 6 === 2)
                this.save(byte & 0x3f, code.leb());
            else if (byte >> 6 === 3)
                this.restore(byte & 0x3f);
            else
                this.runExtended(byte, code);
        }
    }
    runExtended(opcode, code) {
        const { rule } = this;
        if (opcode === 0x02 || opcode === 0x03 || opcode === 0x04)
            this.advance(code.uint(opcode === 0x04 ? 4 : opcode === 0x03 ? 2 : 1));
        else if (opcode === 0x05 || opcode === 0x11)
            this.save(code.leb(), code.leb(opcode === 0x11));
        else if (opcode === 0x06)
            this.restore(code.leb());
        else if (opcode === 0x07 || opcode === 0x08)
            rule.saved.delete(code.leb());
        else if (opcode === 0x0a)
            this.remembered.push(copy(rule));
        else if (opcode === 0x0b)
            this.rule = this.remembered.pop() ?? rule;
        else if (opcode === 0x0c)
            [rule.register, rule.offset] = [code.leb(), code.leb()];
        else if (opcode === 0x0d)
            rule.register = code.leb();
        else if (opcode === 0x0e)
            rule.offset = code.leb();
        else if (opcode === 0x13)
            rule.offset = code.leb(true) * this.dataUnit;
        else if (opcode !== 0x00)
            throw new format_error_1.FormatError(`call frame instruction ${opcode} is not supported`);
    }
    advance(units) {
        this.distance -= units * this.codeUnit;
    }
    save(register, units) {
        if (register < GENERAL_REGISTERS)
            this.rule.saved.set(register, units * this.dataUnit);
    }
    restore(register) {
        const offset = this.initial.saved.get(register);
        if (offset === undefined)
            this.rule.saved.delete(register);
        else
            this.rule.saved.set(register, offset);
    }
}
function frameRuleAt(section, address, wordBytes = 4) {
    try {
        for (const entries = new dwarf_reader_1.DwarfReader(section); !entries.done;) {
            const entry = entries.entry();
            const commonAt = entry.done ? CIE_ID : entry.uint(4);
            if (commonAt === CIE_ID)
                continue;
            const [start, size] = [entry.word(wordBytes), entry.word(wordBytes)];
            if (start === 0 || address < start || address >= start + size)
                continue;
            const interpreter = new Interpreter(new dwarf_reader_1.DwarfReader(section, commonAt).entry(), address - start);
            interpreter.run(entry);
            return interpreter.rule;
        }
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
    }
    return undefined;
}
