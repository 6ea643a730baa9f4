"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.gpioModel = gpioModel;
const model_1 = require("./model");
const levelFor = ({ isInverted }, isActive) => (isActive === isInverted ? 0 : 1);
function gpioModel({ names, pins: count, lines }, world) {
    const pins = Array.from({ length: count }, (_, number) => {
        const named = lines.filter((line) => line.number === number);
        return { number, line: named.find(({ role }) => role === 'key') ?? named[0] };
    });
    let written = 0;
    function drivenLevel({ number, setup, applied }) {
        const level = (written >>> number) & 1 ? 1 : 0;
        return (setup?.drives ?? 0) & (1 << level) ? level : applied;
    }
    const restingLevel = ({ line, setup }) => line?.role === 'key' ? levelFor(line, false) : setup?.pull;
    const levelOf = (pin) => drivenLevel(pin) ?? restingLevel(pin);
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
    function sense(mask) {
        for (const pin of pins.filter(({ number, setup }) => setup && (mask >>> number) & 1)) {
            pin.wasSensed = true;
            warnIfOpen(pin);
        }
        return pins.reduce((levels, pin) => levels + (levelOf(pin) ?? 0) * 2 ** pin.number, 0);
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
        const read = () => Number(levelOf(pin) === levelFor(line, true));
        const write = (value) => {
            const isLetGo = value === 'open' || (line.role === 'key' && value === 0);
            apply(pin, isLetGo ? undefined : levelFor(line, (0, model_1.asBit)(value) === 1));
        };
        return line.role === 'key' ? { write } : line.role === 'led' ? { read } : { read, write };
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
            return verb === 'write' ? undefined : { number: sense(verb === 'watch' ? args[1] : -1), holds: true };
        },
        traced: () => pins
            .filter(({ line, setup, applied }) => line?.role || setup || applied !== undefined)
            .map((pin) => pin.line
            ? [pin.line.names[0] ?? '', Number(levelOf(pin) === levelFor(pin.line, true))]
            : [`${names[0]}.${pin.number}`, levelOf(pin) ?? 'open']),
        unread: () => pins.flatMap((pin) => (pin.wasApplied && !pin.wasSensed ? nameOf(pin) : [])),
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
