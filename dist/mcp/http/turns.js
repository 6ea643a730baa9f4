"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Turns = void 0;
const SLOW_MS = 5;
const REST = 0.25;
class Turns {
    waiting = [];
    isBusy = false;
    take = () => new Promise((start) => {
        this.waiting.push(start);
        if (!this.isBusy)
            this.startNext();
    });
    startNext = () => {
        const start = this.waiting.shift();
        this.isBusy = start !== undefined;
        if (!start)
            return;
        let since = 0;
        setImmediate(() => {
            since = performance.now();
            start();
        });
        setImmediate(() => {
            const spent = performance.now() - since;
            if (spent > SLOW_MS)
                setTimeout(this.startNext, spent * REST);
            else
                this.startNext();
        });
    };
}
exports.Turns = Turns;
