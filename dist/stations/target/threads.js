"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.inCycles = inCycles;
exports.mostTellingFirst = mostTellingFirst;
function inCycles(threads) {
    const found = new Set();
    for (const first of threads) {
        const path = [];
        let next = first;
        while (next && !path.includes(next)) {
            path.push(next);
            next = threads.find(({ address }) => address === path.at(-1)?.heldBy);
        }
        if (next === first)
            for (const thread of path)
                found.add(thread);
    }
    return [...found];
}
function mostTellingFirst(threads) {
    const blocked = threads.filter(({ heldBy }) => heldBy !== undefined);
    const running = threads.filter(({ state }) => state === 'running');
    return [...new Set([...inCycles(threads), ...blocked, ...running, ...threads])];
}
