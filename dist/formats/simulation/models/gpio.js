"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.gpioModel = gpioModel;
const model_1 = require("./model");
const isConnected = ({ setup }) => Boolean(setup?.isInput || setup?.drives);
const levelFor = ({ isInverted }, isActive) => (isActive === isInverted ? 0 : 1);
function gpioModel({ names, pins: count, lines }, world) {
    const pins = Array.from({ length: count }, (_, number) => {
        const named = lines.filter((line) => line.number === number);
        return { number, line: named.find(({ role }) => role === 'key') ?? named[0] };
    });
    let written = 0;
    const writtenLevel = ({ number }) => ((written >>> number) & 1 ? 1 : 0);
    const drivenLevel = (pin) => (pin.setup?.drives ?? 0) & (1 << writtenLevel(pin)) ? writtenLevel(pin) : pin.applied;
    const restingLevel = ({ line, setup }) => line?.role === 'key' ? levelFor(line, false) : setup?.pull;
    const levelOf = (pin) => drivenLevel(pin) ?? restingLevel(pin);
    function stateOf(line, pin) {
        const level = levelOf(pin) ?? (pin.setup?.drives ? writtenLevel(pin) : undefined);
        return level === undefined && line.role !== 'led' ? 'open' : Number(level === levelFor(line, true));
    }
    const nameOf = ({ line, number }) => line ? `${line.names[0]} (${names[0]}.${number})` : `${names[0]}.${number}`;
    function warnIfOpen(pin) {
        const { setup } = pin;
        if (!setup?.isInput || drivenLevel(pin) !== undefined)
            return;
        if (setup.pull !== undefined && setup.pull === restingLevel(pin))
            return;
        const name = nameOf(pin);
        world.warn(setup.pull === undefined
            ? `${name} was read while nothing drove or pulled it. Unless the board has a resistor, add GPIO_PULL_UP or GPIO_PULL_DOWN.`
            : `${name} is pulled to the level of a pressed key. Check its GPIO_PULL_ and GPIO_ACTIVE_ flags.`);
    }
    function sense(mask, seen) {
        for (const pin of pins.filter((pin) => isConnected(pin) && (mask >>> pin.number) & 1)) {
            pin.wasSensed = true;
            warnIfOpen(pin);
        }
        return seen.reduce((levels, pin) => levels + (levelOf(pin) ?? 0) * 2 ** pin.number, 0);
    }
    function apply(pin, level) {
        [pin.applied, pin.wasApplied] = [level, true];
        world.interrupt();
    }
    const pinSignal = (pin) => ({
        read: () => levelOf(pin) ?? 'open',
        write: (value) => apply(pin, value === 'open' ? undefined : (0, model_1.asBit)(value, '0, 1 or open')),
    });
    function lineSignal(line, pin) {
        const read = () => stateOf(line, pin);
        const write = (value) => {
            const isLetGo = value === 'open' || (line.role === 'key' && value === 0);
            apply(pin, isLetGo ? undefined : levelFor(line, (0, model_1.asBit)(value) === 1));
        };
        if (line.role === 'led')
            return { read };
        return { read: line.role === 'key' ? undefined : read, write, canBePressed: true };
    }
    return {
        hear({ verb, args }) {
            if (verb === 'configure') {
                const [number, isInput, drives, pull, levels] = args;
                const pin = pins[number];
                if (pin)
                    pin.setup = { isInput: isInput === 1, drives, pull: pull < 0 ? undefined : (0, model_1.asBit)(pull) };
                written = levels;
                return undefined;
            }
            written = args[0];
            if (verb === 'write')
                return undefined;
            const levels = verb === 'watch' ? sense(args[1], pins) : sense(-1, pins.filter(isConnected));
            return { number: levels, holds: true };
        },
        traced: () => pins
            .filter(({ line, setup, applied }) => line?.role || setup || applied !== undefined)
            .map((pin) => pin.line
            ? [pin.line.names[0] ?? '', stateOf(pin.line, pin)]
            : [`${names[0]}.${pin.number}`, levelOf(pin) ?? 'open']),
        unread: () => pins
            .filter(({ wasApplied, wasSensed }) => wasApplied && !wasSensed)
            .map((pin) => nameOf(pin) + (isConnected(pin) ? '' : ', which is not configured as an input,')),
        restart() {
            written = 0;
            for (const pin of pins)
                pin.setup = undefined;
        },
        signals: [
            ...lines.map((line) => ({
                names: line.names,
                find(rest) {
                    const pin = pins[line.number];
                    return pin && rest === '' ? lineSignal(line, pin) : undefined;
                },
            })),
            {
                names,
                find(rest) {
                    const pin = pins[(0, model_1.indexBelow)(rest, count) ?? -1];
                    return pin && pinSignal(pin);
                },
            },
        ],
    };
}
