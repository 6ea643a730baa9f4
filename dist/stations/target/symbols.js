"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Symbols = exports.holds = void 0;
const call_frames_1 = require("../../formats/images/call-frames");
const elf_1 = require("../../formats/images/elf");
const segments_1 = require("../../formats/images/segments");
const nearest_1 = require("../../formats/text/nearest");
const text_1 = require("../../formats/text/text");
const demangle_1 = require("../../system/demangle");
const failure_1 = require("../../system/failure");
const holds = ({ address, size }, at) => at >= address && at < address + size;
exports.holds = holds;
class Symbols {
    path;
    elf;
    origin;
    variables;
    stacks;
    all;
    functions;
    byName;
    constructor(path, elf, origin) {
        this.path = path;
        this.elf = elf;
        this.origin = origin;
        const all = elf.symbols().filter(({ name }) => !name.startsWith('$'));
        const inSource = (0, demangle_1.demangle)(all.map(({ name }) => name), () => this.buildSetting('CMAKE_ADDR2LINE'));
        this.all = all.map((symbol) => ({ ...symbol, name: inSource.get(symbol.name) ?? symbol.name }));
        this.byName = new Map(this.all.toReversed().map((symbol) => [symbol.name, symbol]));
        this.functions = this.all.filter(({ kind }) => kind === 'function').sort((a, b) => a.address - b.address);
        this.variables = this.all.filter(({ kind, section }) => kind === 'object' && section?.writable);
        this.stacks = this.variables.filter(({ name }) => /stack/i.test(name));
    }
    get hasDebugInfo() {
        return this.elf.sections.some(({ name }) => /^\.z?debug_info$/.test(name));
    }
    find(name) {
        return this.byName.get(name);
    }
    constant(name) {
        return this.find(name)?.address;
    }
    buildSetting(name) {
        return this.origin.facts?.settings[name];
    }
    named(name) {
        const exact = this.all.filter((symbol) => symbol.name === name);
        const found = exact.length > 0 ? exact : this.all.filter((other) => other.name.replace(/\.\d+$/, '') === name);
        const chosen = found.find(({ global }) => global) ?? (found.length === 1 ? found[0] : undefined);
        if (chosen)
            return chosen;
        if (found.length > 1) {
            const places = found.slice(0, 8).map(({ address }) => (0, segments_1.hexWord)(address));
            throw new failure_1.Failure('SYMBOL_AMBIGUOUS', `Several files have a static "${name}", at ${places.join(', ')}. Pass one of those addresses.`);
        }
        const close = (0, nearest_1.nearest)(name, this.all.map((symbol) => symbol.name));
        const guess = close.length > 0 ? `Did you mean ${close.join(', ')}? ` : '';
        const advice = `${guess}station_eval reads locals and members.`;
        throw new failure_1.Failure('SYMBOL_NOT_FOUND', `The image last flashed has no symbol "${(0, text_1.clip)(name, 60)}". ${advice}`);
    }
    functionNames(address) {
        const start = this.functions.findLast((symbol) => symbol.address <= address)?.address;
        const covers = ({ address: from, size, section }) => from === start && address < (size > 0 ? from + size : (section?.address ?? 0) + (section?.size ?? 0));
        return this.functions.filter(covers).map(({ name }) => name);
    }
    functionStartingAt(address) {
        return this.functions.find((symbol) => symbol.address === address);
    }
    variableAt(address) {
        return this.variables.find((variable) => (0, exports.holds)(variable, address));
    }
    stackAt(address) {
        return this.stacks.find((stack) => (0, exports.holds)(stack, address));
    }
    hasText(text) {
        return this.elf.sections.some(({ allocated, data }) => allocated && data.includes(text));
    }
    bytesOf(name) {
        const { address = 0, size, section } = this.find(name) ?? {};
        return section?.data.subarray(address - section.address).subarray(0, size);
    }
    halfwordAt(address) {
        const section = this.elf.sections.find(({ executable, address: start, data }) => executable && address >= start && address + 2 <= start + data.length);
        return section?.data.readUInt16LE(address - section.address);
    }
    frameRule(address) {
        const section = this.elf.sections.find(({ name }) => name === '.debug_frame');
        return section && (0, call_frames_1.frameRuleAt)(section.data, address, (0, elf_1.wordBytesOf)(this.elf));
    }
}
exports.Symbols = Symbols;
