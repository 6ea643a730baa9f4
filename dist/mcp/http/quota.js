"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Quota = void 0;
const text_1 = require("../../formats/text/text");
const limits_1 = require("../../system/limits");
const limits_2 = require("./limits");
const refusal_1 = require("./refusal");
class Allowance {
    limit;
    described;
    used = 0;
    constructor(limit, described) {
        this.limit = limit;
        this.described = described;
    }
    take(amount) {
        if (this.used + amount > this.limit)
            throw (0, refusal_1.tryLater)(429, `The limit is ${this.described} for each caller. Wait for some to end.`);
        this.used += amount;
    }
    giveBack(amount) {
        this.used -= amount;
    }
}
const SLOW_MS = 5;
const REST = 0.25;
class CallStarter {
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
const { openRequests, heldBytes, resourceReads, burstSeconds } = limits_2.HTTP_LIMITS;
class Quota {
    perSecond;
    exchanges = new Allowance(openRequests, `${openRequests} open HTTP requests`);
    bytes = new Allowance(heldBytes, `${(0, limits_1.describeBytes)(heldBytes)} of unanswered requests`);
    calls = new Allowance(limits_1.LIMITS.requestsInFlight, `${limits_1.LIMITS.requestsInFlight} requests in flight`);
    resourceReads = new Allowance(resourceReads, `${resourceReads} resource reads at once`);
    turns = new CallStarter();
    credit = Infinity;
    creditAt = 0;
    constructor(perSecond) {
        this.perSecond = perSecond;
    }
    pace(requests, now) {
        const { perSecond } = this;
        if (perSecond === 0)
            return;
        this.credit = Math.min(this.credit + ((now - this.creditAt) / 1000) * perSecond, perSecond * burstSeconds);
        this.creditAt = now;
        if (this.credit < 1)
            throw (0, refusal_1.tryLater)(429, `The limit is ${(0, text_1.plural)(perSecond, 'request')} a second for each caller. Slow down.`);
        this.credit -= requests;
    }
}
exports.Quota = Quota;
