"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.MAX_PARTS = exports.inputChannelsOf = exports.axesOf = void 0;
exports.boardInImage = boardInImage;
exports.summaryOf = summaryOf;
const axesOf = (channel) => channel.endsWith('_xyz') ? ['x', 'y', 'z'].map((axis) => channel.replace(/xyz$/, axis)) : [channel];
exports.axesOf = axesOf;
const inputChannelsOf = ({ channels }) => Object.keys(channels).filter((channel) => (0, exports.axesOf)(channel).length === 1);
exports.inputChannelsOf = inputChannelsOf;
exports.MAX_PARTS = 255;
const MARK = 'bringup simulated board:{';
function boardInImage(image) {
    const start = image.indexOf(MARK);
    if (start < 0)
        return undefined;
    return JSON.parse(image.toString('utf8', start + MARK.length - 1, image.indexOf(0, start)));
}
const LISTED_CHANNELS = 8;
function signalsOf(part, all) {
    const [name] = part.names;
    switch (part.kind) {
        case 'gpio': {
            const allBut = (role) => [
                ...part.lines.flatMap((line) => (line.role === role ? [] : line.names.slice(0, 1))),
                `${name}.PIN`,
            ];
            return { inputs: allBut('led'), outputs: allBut('key') };
        }
        case 'pwm': {
            const channels = part.lines.length > 0 ? part.lines.map(({ names }) => names[0]) : [`${name}.CHANNEL`];
            return { outputs: channels.flatMap((channel) => [`${channel}.duty`, `${channel}.period`]) };
        }
        case 'adc':
            return { inputs: [`${name}.CHANNEL`] };
        case 'sensor': {
            const channels = (0, exports.inputChannelsOf)(part);
            const listed = channels.length > LISTED_CHANNELS ? ['CHANNEL'] : channels;
            return { inputs: [...listed, 'answers'].map((channel) => `${name}.${channel}`) };
        }
        case 'i2c':
        case 'spi': {
            const maps = part.devices.flatMap(({ names: [device] }) => all.some(({ names }) => names[0] === device) ? [] : [device]);
            const registers = maps.map((device) => `${device}.0xREGISTER`);
            return { inputs: [...registers, ...maps.map((device) => `${device}.answers`)], outputs: registers };
        }
        case 'eeprom':
            return { inputs: [`${name}.0xOFFSET`, `${name}.answers`], outputs: [`${name}.0xOFFSET`] };
        case 'bluetooth':
            return { outputs: ['bluetooth.advertising'] };
        default:
            return {};
    }
}
function summaryOf({ parts, leftOut }) {
    const signals = parts.map((part) => signalsOf(part, parts));
    return {
        inputs: signals.flatMap(({ inputs = [] }) => inputs),
        outputs: signals.flatMap(({ outputs = [] }) => outputs),
        left_out: leftOut,
    };
}
