"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.BreakpointTable = exports.PACKET_KINDS = void 0;
exports.PACKET_KINDS = ['patch', 'code', 'write', 'read', 'access'];
const packetFor = ({ kind, address, length }) => `${exports.PACKET_KINDS.indexOf(kind)},${address.toString(16)},${length.toString(16)}`;
const isInCode = ({ kind }) => kind === 'code' || kind === 'patch';
const isSame = (a, b) => a.address === b.address && (isInCode(a) ? isInCode(b) : a.kind === b.kind && a.length === b.length);
class BreakpointTable {
    link;
    hasPatched = false;
    entries = [];
    constructor(link) {
        this.link = link;
    }
    get isEmpty() {
        return this.entries.length === 0;
    }
    at(pc) {
        return this.entries.filter((entry) => isInCode(entry) && entry.address === pc);
    }
    get watchpoints() {
        return this.entries.filter((entry) => !isInCode(entry));
    }
    async add(wanted) {
        const twin = this.entries.find((other) => isSame(other, wanted));
        if (!twin && (await this.link.request(`Z${packetFor(wanted)}`)) !== 'OK')
            return undefined;
        const entry = { ...(twin ?? wanted), onHit: wanted.onHit };
        this.entries.push(entry);
        this.hasPatched ||= entry.kind === 'patch';
        return entry;
    }
    async remove(entry) {
        if (!this.entries.includes(entry))
            return;
        this.entries = this.entries.filter((other) => other !== entry);
        if (!this.entries.some((other) => isSame(other, entry)))
            await this.link.request(`z${packetFor(entry)}`);
    }
    async removeAll(which = () => true) {
        for (const entry of this.entries.filter(which))
            await this.remove(entry);
    }
}
exports.BreakpointTable = BreakpointTable;
