"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.press = exports.set = void 0;
const duration_1 = require("../../formats/text/duration");
const signals_1 = require("../signals");
const step_1 = require("../step");
const typist_1 = require("../typist");
const PRESS_MS = 100;
exports.set = {
    key: 'set',
    read(value) {
        const inputs = (0, signals_1.readSignals)(value, signals_1.readValue);
        const words = (0, signals_1.describeSignals)(inputs);
        return {
            words: `set ${words}`,
            when: `before ${words} was set`,
            acts: true,
            uses: { inputs },
            perform: (run) => run.apply({ inputs }),
        };
    },
};
exports.press = {
    key: 'press',
    options: ['for'],
    read(value, step) {
        const name = (0, signals_1.readName)(value);
        const ms = step.get('for').isWritten ? (0, step_1.readDuration)(step.get('for')) : PRESS_MS;
        if (ms === 0)
            step.get('for').refuse('must be more than 0');
        return {
            words: `press ${name} for ${(0, duration_1.toSeconds)(ms)} s`,
            when: `before ${name} was pressed`,
            acts: true,
            uses: { inputs: { [name]: 1 }, button: name },
            async perform(run) {
                await run.awaitStart(typist_1.QUIET_MS);
                if (run.followsPress)
                    await run.pause(run.actedAt + PRESS_MS);
                await run.apply({ inputs: { [name]: 1 }, isPress: true });
                run.actedAt = await run.pause((0, duration_1.toMicrosecond)(run.actedAt + ms));
                await run.link.apply({ inputs: { [name]: 0 }, isRelease: true });
                run.followsPress = true;
            },
        };
    },
};
