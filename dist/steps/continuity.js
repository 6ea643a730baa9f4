"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Continuity = void 0;
class Continuity {
    record;
    bootedAt = 0;
    awaitedBoot;
    openGap;
    sinceBan;
    constructor(record, allowsRestarts) {
        this.record = record;
        this.sinceBan = allowsRestarts ? undefined : Infinity;
    }
    get forbidsRestarts() {
        return this.sinceBan !== undefined;
    }
    forbidRestarts() {
        this.sinceBan ??= 0;
    }
    putBack(count) {
        if (this.sinceBan)
            this.sinceBan -= count;
    }
    judge(heard, isConsoleUsed) {
        const { record } = this;
        if (heard.kind === 'restart' || heard.kind === 'reset')
            [this.bootedAt, this.openGap] = [heard.at, undefined];
        if (heard.kind === 'gap' && !this.awaitedBoot && isConsoleUsed)
            this.openGap = heard.failure;
        if (this.sinceBan === undefined || heard.kind === this.awaitedBoot)
            return;
        if (heard.kind === 'reset')
            record.hasRestarted = true;
        if (heard.kind === 'text')
            this.sinceBan += heard.text.length;
        if (heard.kind === 'restart' && heard.banner.length <= this.sinceBan)
            record.hasRestarted = true;
        if (heard.kind === 'gap')
            record.gap ??= this.openGap;
    }
}
exports.Continuity = Continuity;
