"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.StubBreakpoints = void 0;
const core_1 = require("../parts/core");
const ram_1 = require("../target/ram");
const classOf = ({ kind }) => kind === 'code' || kind === 'patch' ? 'breakpoint' : 'watchpoint';
class StubBreakpoints {
    target;
    shortage;
    placed = [];
    isWriteFinished = false;
    constructor(target) {
        this.target = target;
    }
    async add(wanted) {
        const { core, arch } = this.target;
        const of = classOf(wanted);
        const inCode = (kind) => ({
            ...wanted,
            kind,
            length: arch.breakpointBytes,
        });
        let remove = await core.control?.addBreakpoint(of === 'breakpoint' ? inCode('code') : wanted);
        if (!remove && of === 'breakpoint' && (await (0, ram_1.isInRam)(this.target, wanted.address)))
            remove = await core.control?.addBreakpoint(inCode('patch'));
        if (!remove) {
            this.shortage = { of, taken: this.placed.filter((other) => classOf(other) === of).length };
            return false;
        }
        const before = wanted.kind === 'write' ? await (0, core_1.readIfMapped)(core, wanted.address, wanted.length) : undefined;
        this.placed.push({ ...wanted, remove, before });
        return true;
    }
    async remove({ kind, address }) {
        const found = this.placed.find((other) => other.kind === kind && other.address === address);
        this.placed = this.placed.filter((other) => other !== found);
        await found?.remove();
    }
    async removeAll() {
        for (const { remove } of this.placed.splice(0))
            await remove().catch(() => { });
    }
    async noteWrite() {
        for (const { address, length, before } of this.placed)
            if (before && !before.equals(await this.target.core.read(address, length)))
                this.isWriteFinished = true;
    }
    takeFinishedWrite() {
        const { isWriteFinished } = this;
        this.isWriteFinished = false;
        return isWriteFinished;
    }
}
exports.StubBreakpoints = StubBreakpoints;
