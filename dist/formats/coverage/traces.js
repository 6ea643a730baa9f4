"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.traceOfLogs = traceOfLogs;
exports.traceOfProbes = traceOfProbes;
const BLOCK_START = /^IN:.*\n(?:Priv:.*\n)?0x([0-9a-f]+):/gm;
function traceOfLogs(logs) {
    const reached = new Set();
    for (const log of logs)
        for (const [, address = ''] of log.matchAll(BLOCK_START))
            reached.add(Number.parseInt(address, 16));
    return (address) => reached.has(address);
}
const PROBE = { opcode: 0x05c6, addressAt: 2, length: 7 };
function traceOfProbes({ sections, bits }, marks) {
    const marksAt = sections.find(({ name }) => name === 'bringup_probes')?.address ?? 0;
    const code = sections.filter(({ executable }) => executable);
    return (address) => {
        const section = code.find((each) => address >= each.address && address < each.address + each.size);
        const probe = section?.data.subarray(address - section.address);
        if (!probe || probe.length < PROBE.length || probe.readUInt16LE() !== PROBE.opcode)
            return undefined;
        const from = bits === 64 ? address + PROBE.length : 0;
        const mark = marks[from + probe.readInt32LE(PROBE.addressAt) - marksAt];
        return mark === undefined ? undefined : mark === 1;
    };
}
