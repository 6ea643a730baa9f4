"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isRegister = void 0;
exports.readName = readName;
exports.readValue = readValue;
exports.readSignals = readSignals;
exports.describeSignals = describeSignals;
const text_1 = require("../formats/text/text");
const hex_1 = require("./kinds/hex");
const step_1 = require("./step");
const MAX_SIGNALS = 32;
const MAX_REGISTER_BYTES = 64;
const WORDS = { true: 1, on: 1, false: 0, off: 0, open: 'open' };
const isRegister = (name) => /\.0x[0-9a-f]+$/i.test(name);
exports.isRegister = isRegister;
function readName(setting, name = setting.text()) {
    if (/^[a-z][\w.-]{0,79}$/i.test(name))
        return name;
    return setting.refuse(`must be a name from the devicetree, such as sw0 or adc.0, not "${(0, text_1.clip)(name, 40)}"`);
}
function readValue(setting, name) {
    if (name.endsWith('.period'))
        return (0, step_1.readDuration)(setting);
    if ((0, exports.isRegister)(name)) {
        const bytes = Buffer.from((0, hex_1.readHex)(setting), 'latin1');
        if (bytes.length > MAX_REGISTER_BYTES)
            setting.refuse(`has over ${MAX_REGISTER_BYTES} bytes. Split it`);
        return bytes.toString('hex');
    }
    const word = setting.text().toLowerCase();
    return Object.hasOwn(WORDS, word) ? (WORDS[word] ?? 0) : setting.number();
}
function readSignals(setting, read) {
    const entries = setting.entries();
    if (entries.length === 0)
        setting.refuse('needs a name and its value, such as { led0: true }');
    if (entries.length > MAX_SIGNALS)
        setting.refuse(`has over ${MAX_SIGNALS} names. Split it`);
    return Object.fromEntries(entries.map(([name, value]) => [readName(value, name), read(value, name)]));
}
function describeSignals(signals) {
    const words = Object.entries(signals).map(([name, value]) => {
        const shown = Array.isArray(value) ? value.join('..') : (value ?? 'unknown');
        return `${name}=${shown}${name.endsWith('.period') ? 'ms' : ''}`;
    });
    return (0, text_1.clip)(words.join(' '), 200);
}
