"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Inbox = void 0;
class Inbox {
    link;
    listener;
    toldUntil = -1;
    isPassive = false;
    inputs = [];
    taken = 0;
    constructor(link, listener) {
        this.link = link;
        this.listener = listener;
    }
    get isEmpty() {
        return this.taken === this.inputs.length;
    }
    get waiting() {
        return this.inputs.slice(this.taken);
    }
    async take(limit) {
        while (this.isEmpty && this.toldUntil < limit)
            await this.fetch(limit);
        const input = this.inputs[this.taken];
        if (!input || input.at > limit)
            return undefined;
        this.taken++;
        return input;
    }
    async fetch(until, isPassive = this.isPassive) {
        const { events, now } = await this.link.next(until, isPassive);
        this.inputs = this.waiting.concat(events.flatMap((event) => this.listener.inputsOf(event)));
        [this.taken, this.toldUntil] = [0, now];
    }
}
exports.Inbox = Inbox;
