"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SubMakes = void 0;
const MOVE = /^g?make(?:\[\d+\])?: (Entering|Leaving) directory ['`](.*)'$/;
const IDLE = /^g?make\[\d+\]: (?:Nothing to be done for ['`](.+)'|['`](.+)' is up to date)\.$/;
const FAILED = /^g?make\[\d+\]: \*\*\* /;
const MAX_KEPT = 200;
class SubMakes {
    entered = new Set();
    open = [];
    idleGoals = [];
    hasFailed = false;
    read(line) {
        this.hasFailed ||= FAILED.test(line);
        const [, move, folder = ''] = MOVE.exec(line) ?? [];
        if (move === 'Entering') {
            this.entered.delete(folder);
            if (this.entered.size < MAX_KEPT)
                this.entered.add(folder);
            if (this.open.push(folder) > MAX_KEPT)
                this.open.shift();
        }
        else if (move && this.open.includes(folder))
            this.open.splice(this.open.lastIndexOf(folder), 1);
        const [, phony, goal = phony] = IDLE.exec(line) ?? [];
        const current = this.open.at(-1);
        if (goal && current && this.idleGoals.length < MAX_KEPT)
            this.idleGoals.push([current, goal]);
    }
}
exports.SubMakes = SubMakes;
