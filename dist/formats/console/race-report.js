"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.raceReport = void 0;
const RACE = /^RACE on (0x[0-9a-f]+): thread((?: 0x[0-9a-f]+)+) handler((?: 0x[0-9a-f]+)+)\.$/;
const addressesIn = (text) => text.trim().split(' ').map(Number);
exports.raceReport = {
    announcement: RACE,
    read({ line }) {
        const [, address, thread = '', handler = ''] = RACE.exec(line) ?? [];
        return {
            cause: { kind: 'race', address: Number(address) },
            isFatal: true,
            accesses: { thread: addressesIn(thread), handler: addressesIn(handler) },
        };
    },
};
