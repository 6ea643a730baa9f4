"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.printedAddresses = printedAddresses;
const elf_1 = require("../../formats/images/elf");
const all_1 = require("../target/arch/all");
const frames_1 = require("../target/frames");
function liveReturns({ sp, entries }, from, link, symbols) {
    const rules = (0, all_1.architectureOf)(symbols.elf.machine).stacks;
    const saved = new Map(entries.map(({ at, address }) => [at - (0, elf_1.wordBytesOf)(symbols.elf), address]));
    const returns = [];
    for (let [within, top] = [from, sp]; rules && returns.length <= entries.length;) {
        const rule = symbols.frameRule(within);
        if (rule && rule.register !== rules.sp)
            break;
        top += rule?.offset ?? 0;
        const offset = rule?.saved.get(rules.link);
        const address = offset !== undefined ? saved.get(top + offset) : returns.length === 0 && link;
        if (!address)
            break;
        returns.push(address);
        within = address - 1;
    }
    return returns;
}
function linkedReturn(link, from, symbols) {
    const { stacks } = (0, all_1.architectureOf)(symbols?.elf.machine);
    const address = link && (stacks ? stacks.returnAddress(link) : link - (symbols ? 0 : link % 2));
    if (!address)
        return [];
    const [own, other] = [from, address - 1].map((at) => symbols?.functionNames(at)[0]);
    return !symbols || (other && other !== own) ? [address] : [];
}
function withoutRegisters(trace, symbols) {
    const pc = trace?.entries[0]?.address;
    const found = pc === undefined ? [] : printedAddresses({ pc, trace }, symbols);
    return found.length > 1 ? found : [];
}
function printedAddresses({ pc, link, callers, trace }, symbols) {
    if (pc === undefined)
        return withoutRegisters(trace, symbols);
    const origin = { registers: Array(32).fill(0), pc, sp: 0, hasCalled: false };
    const wasRaised = symbols && (0, all_1.architectureOf)(symbols.elf.machine).faults?.raisedReason(origin, symbols) !== undefined;
    const fault = { address: pc, within: wasRaised ? pc - 1 : pc };
    if (callers)
        return [fault, ...callers.map((address) => ({ address, within: address }))];
    const { sp, entries = [] } = trace ?? {};
    const linked = linkedReturn(link, fault.within, symbols);
    if (sp !== undefined) {
        const live = symbols ? liveReturns({ sp, entries }, fault.within, link, symbols) : [];
        return [fault, ...(live.length > 0 ? live : linked).map(frames_1.returningTo)];
    }
    const outer = entries
        .map(({ address }) => address)
        .filter((address, index) => index > 2 || (address !== pc && address !== link));
    return [fault, ...[...linked, ...outer].map(frames_1.returningTo)];
}
