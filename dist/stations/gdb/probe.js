"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbProbe = void 0;
exports.attachTo = attachTo;
const turns_1 = require("../../system/turns");
const core_1 = require("../parts/core");
const target_record_1 = require("../target-record");
const core_2 = require("./core");
const handshake_1 = require("./handshake");
const link_1 = require("./link");
const [DFSR, BY_REQUEST, BY_TRAP] = [0xe000ed30, 0b001, 0b110];
async function hadStoppedItself(core) {
    if (!core.description.registers.some(({ name }) => name === 'XPSR'))
        return false;
    const reasons = (await (0, core_1.readIfMapped)(core, DFSR, 4))?.readUInt32LE() ?? 0;
    return (reasons & BY_TRAP) !== 0 && (reasons & BY_REQUEST) === 0;
}
async function attachTo({ socket, name, quirks, timeoutS }, wasLeftHalted) {
    const link = new link_1.GdbLink(socket, name, timeoutS);
    try {
        const connection = await (0, handshake_1.greet)(link, quirks, timeoutS);
        const core = new core_2.GdbCore(connection);
        if (!quirks.isEmulator)
            core.foundAt = await (0, core_1.programCounter)(core).catch(() => link.checkOpen());
        const wasHalted = connection.wasHalted ?? (wasLeftHalted || (await hadStoppedItself(core).catch(() => link.checkOpen())));
        if (!wasHalted)
            await core.resume();
        return core;
    }
    catch (error) {
        await link.close();
        throw error;
    }
}
class GdbProbe {
    station;
    open;
    canWrite = true;
    current;
    turns = new turns_1.Turns();
    constructor(station, open) {
        this.station = station;
        this.open = open;
    }
    get inUse() {
        return this.current?.connection.link.isOpen ?? false;
    }
    attach(call) {
        return this.turns.take(async () => {
            if (!this.current || !this.inUse)
                this.current = await attachTo(await this.open(call), (0, target_record_1.readTargetRecord)(this.station).halted);
            return this.current;
        });
    }
    close(endServer) {
        return this.turns.take(async () => {
            await this.current?.close(endServer);
            this.current = undefined;
        });
    }
}
exports.GdbProbe = GdbProbe;
