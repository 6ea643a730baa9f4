"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.HeadStart = void 0;
const node_util_1 = require("node:util");
const holder_1 = require("../../system/holder");
const all_1 = require("../drivers/all");
const copies_1 = require("../images/copies");
const station_1 = require("../station");
class HeadStart {
    likely;
    parts;
    constructor(likely) {
        this.likely = likely;
        this.parts = this.getReady().catch(() => undefined);
    }
    async partsFor(station) {
        const parts = await this.parts;
        if ((0, node_util_1.isDeepStrictEqual)(station, this.likely))
            return parts;
        await parts?.simulator?.close?.();
        return undefined;
    }
    async getReady() {
        const { likely } = this;
        (0, holder_1.thisHolder)((0, station_1.stateDirOf)(likely));
        const parts = (0, all_1.partsOf)(likely);
        const last = parts.simulator && (0, copies_1.lastFirmware)(likely, parts.flasher?.takesPrograms === true)?.main;
        if (!last)
            return undefined;
        const call = { env: process.env, signal: new AbortController().signal };
        await parts.simulator?.getReady(last, call);
        return parts;
    }
}
exports.HeadStart = HeadStart;
