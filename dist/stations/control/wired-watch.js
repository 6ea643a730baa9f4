"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.WiredWatch = void 0;
const watch_1 = require("./watch");
const POLL_MS = 5;
class WiredWatch extends watch_1.Watch {
    outputs;
    pressed = new Set();
    constructor(held, request, call) {
        super(held, request, call);
        this.outputs = [...new Set(request.uses?.flatMap(({ outputs = [] }) => outputs))];
        call.signal.addEventListener('abort', () => void this.inTurn(() => this.letGo()).catch(() => { }));
    }
    async next(until, isPassive = false) {
        if (this.outputs.length === 0 || this.isOver)
            return super.next(until);
        const earlier = await super.next(Math.min(until, this.now + (isPassive ? 4 : 1) * POLL_MS));
        const values = {};
        const note = this.held.stamp({ kind: 'outputs', values, isPolled: true });
        const { now } = this;
        const place = this.notes.length;
        await Promise.all(this.outputs.map(async (name) => Object.assign(values, { [name]: await this.held.parts.outputs?.read(name, this.call) })));
        this.notes.splice(place, 0, note);
        const later = await super.next(0);
        return { events: [...earlier.events, ...later.events], now: Math.min(later.now, now - POLL_MS) };
    }
    apply(stimulus) {
        if (!('inputs' in stimulus))
            return super.apply(stimulus);
        return this.inTurn(async () => {
            await this.held.drain();
            this.add({ kind: 'applied', stimulus });
            for (const [name, value] of Object.entries(stimulus.inputs)) {
                if (stimulus.isPress)
                    this.pressed.add(name);
                await this.held.parts.inputs?.write(name, value, this.call);
                if (stimulus.isRelease)
                    this.pressed.delete(name);
            }
        });
    }
    async letGo() {
        const call = { env: this.call.env, signal: new AbortController().signal };
        for (const name of this.pressed)
            await this.held.parts.inputs?.write(name, 0, call);
    }
}
exports.WiredWatch = WiredWatch;
