"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Circuit = void 0;
const node_crypto_1 = require("node:crypto");
const format_error_1 = require("../format-error");
const nearest_1 = require("../text/nearest");
const board_1 = require("./board");
const adc_1 = require("./models/adc");
const bluetooth_1 = require("./models/bluetooth");
const buses_1 = require("./models/buses");
const display_1 = require("./models/display");
const gpio_1 = require("./models/gpio");
const memories_1 = require("./models/memories");
const model_1 = require("./models/model");
const pwm_1 = require("./models/pwm");
const rtc_1 = require("./models/rtc");
const sensor_1 = require("./models/sensor");
const uart_1 = require("./models/uart");
const real_board_1 = require("./real-board");
const CAN_FAIL = ['sensor', 'adc', 'flash', 'eeprom'];
const MAX_WARNINGS = 10;
const isBus = (part) => 'devices' in part;
class Circuit {
    board;
    options;
    warnings = new Set();
    newWarnings = [];
    models;
    groups;
    interrupted = new Set();
    silent = new Set();
    failures = new Map();
    draws = 0;
    constructor(board, options) {
        this.board = board;
        this.options = options;
        this.models = board.parts.map((part, index) => this.modelOf(part, this.worldOf(part, index + 1)));
        const fallible = board.parts.flatMap((part) => isBus(part) ? part.devices : CAN_FAIL.includes(part.kind) ? [part] : []);
        const signalsOf = (areBuses) => board.parts.flatMap((part, index) => (isBus(part) === areBuses && this.models[index]?.signals) || []);
        this.groups = [
            ...signalsOf(false),
            ...signalsOf(true),
            ...fallible.map(({ names }) => this.answersOf(names)),
        ];
    }
    hear(message) {
        if (message.verb !== 'unsupported')
            return this.models[message.part - 1]?.hear(message);
        this.warn(`${this.nameOf(message.part)}: ${message.bytes} is not simulated, so the call gave -ENOTSUP.`);
        return undefined;
    }
    takeWarnings() {
        return this.newWarnings.splice(0);
    }
    doubts() {
        const unnoticed = [...this.failures].flatMap(([name, isNoticed]) => isNoticed ? [] : `${name} was made to fail, and the firmware did not use it meanwhile.`);
        const unread = this.models.flatMap((model) => model?.unread?.() ?? []);
        return [...unnoticed, ...unread.map((name) => `${name} was set, and the firmware never read it.`)].slice(0, MAX_WARNINGS);
    }
    defaults() {
        return this.models.flatMap((model) => model?.unset?.() ?? []);
    }
    restart() {
        for (const model of this.models)
            model?.restart?.();
    }
    traced(part) {
        const models = part === undefined ? this.models : [this.models[part - 1]];
        return models.flatMap((model) => model?.traced?.() ?? []);
    }
    nameOf(part) {
        return this.board.parts[part - 1]?.names[0];
    }
    takeInterrupted() {
        const parts = [...this.interrupted];
        this.interrupted.clear();
        return parts;
    }
    input(name) {
        const { write } = this.find(name, 'write');
        return (value) => {
            try {
                write(value);
            }
            catch (error) {
                throw error instanceof format_error_1.FormatError ? new format_error_1.FormatError(`${name} ${error.message}.`) : error;
            }
        };
    }
    isAnalog(name) {
        return this.find(name, 'write').isAnalog === true;
    }
    checkButton(name) {
        if (!this.find(name, 'write').canBePressed)
            throw new format_error_1.FormatError(`${name} has no pressed state. Press the alias or label of a key, or use set.`);
    }
    output(name) {
        return this.find(name, 'read').read;
    }
    uart(name) {
        const { parts } = this.board;
        const index = parts.findIndex((part) => part.kind === 'uart' && (name === undefined ? part.isConsole : part.names.includes((0, real_board_1.plainName)(name))));
        if (index >= 0 || name === undefined)
            return index < 0 ? undefined : index + 1;
        const names = parts.flatMap((part) => (part.kind === 'uart' ? part.names : []));
        throw new format_error_1.FormatError(`The board has no enabled UART "${name}". ${(0, nearest_1.suggest)(name, names)}`);
    }
    feed(uart, bytes) {
        this.models[uart - 1]?.feed?.(bytes);
    }
    picture() {
        const picture = this.models.find((model) => model?.picture)?.picture?.();
        if (!picture)
            throw new format_error_1.FormatError('The board has no display. Add its shield or its node.');
        return picture;
    }
    find(name, use) {
        const plain = (0, real_board_1.plainName)(name);
        for (const { names, find } of this.groups) {
            const owner = names.find((each) => plain === each || plain.startsWith(`${each}.`));
            const signal = owner === undefined ? undefined : find(plain.slice(owner.length + 1));
            if (signal?.[use])
                return signal;
        }
        const { inputs, outputs } = (0, board_1.summaryOf)(this.board);
        const [kind, known] = use === 'write' ? ['input', inputs] : ['output', outputs];
        throw new format_error_1.FormatError(`The board has no ${kind} "${name}". ${(0, nearest_1.suggest)(name, known)}`);
    }
    answersOf(names) {
        const write = (value) => {
            this.silent[(0, model_1.asBit)(value) ? 'delete' : 'add'](names[0]);
            if (value === 0)
                this.failures.set(names[0], false);
        };
        return { names, find: (rest) => (rest === 'answers' ? { write } : undefined) };
    }
    warn(text) {
        if (this.warnings.size === MAX_WARNINGS || this.warnings.has(text))
            return;
        this.warnings.add(text);
        this.newWarnings.push(text);
    }
    random(count) {
        return (0, node_crypto_1.createHash)('shake256', { outputLength: count })
            .update(`${this.options.seed} ${this.draws++}`)
            .digest();
    }
    worldOf({ path }, number) {
        const { storage, now } = this.options;
        return {
            now,
            interrupt: () => void this.interrupted.add(number),
            warn: (text) => this.warn(text),
            isSilent: (name) => {
                if (this.silent.has(name))
                    this.failures.set(name, true);
                return this.silent.has(name);
            },
            storage(size) {
                const kept = storage.get(path);
                if (kept?.length === size)
                    return kept;
                const erased = Buffer.alloc(size, 0xff);
                storage.set(path, erased);
                return erased;
            },
        };
    }
    modelOf(part, world) {
        switch (part.kind) {
            case 'gpio':
                return (0, gpio_1.gpioModel)(part, world);
            case 'pwm':
                return (0, pwm_1.pwmModel)(part);
            case 'adc':
                return (0, adc_1.adcModel)(part, world);
            case 'sensor':
                return (0, sensor_1.sensorModel)(part, world);
            case 'i2c':
                return (0, buses_1.i2cModel)(part, world);
            case 'spi':
                return (0, buses_1.spiModel)(part, world);
            case 'uart':
                return (0, uart_1.uartModel)(world);
            case 'flash':
                return (0, memories_1.flashModel)(part, world);
            case 'eeprom':
                return (0, memories_1.eepromModel)(part, world);
            case 'display':
                return (0, display_1.displayModel)(part);
            case 'rtc':
                return (0, rtc_1.rtcModel)(world);
            case 'bluetooth':
                return (0, bluetooth_1.bluetoothModel)((count) => this.random(count));
            case 'entropy':
                return { hear: ({ args: [count] }) => ({ bytes: this.random(count) }) };
            default:
                return undefined;
        }
    }
}
exports.Circuit = Circuit;
