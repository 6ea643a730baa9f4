"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.valueOfYaml = exports.settingOfArgument = exports.Setting = void 0;
exports.readYamlFile = readYamlFile;
exports.readYamlIfSound = readYamlIfSound;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const format_error_1 = require("../formats/format-error");
const value_1 = require("../formats/json/value");
const nearest_1 = require("../formats/text/nearest");
const text_1 = require("../formats/text/text");
const parse_1 = require("../formats/yaml/parse");
const failure_1 = require("./failure");
const files_1 = require("./files");
const NULLS = new Set(['', '~', 'null', 'Null', 'NULL']);
class Setting {
    origin;
    key;
    line;
    isWritten;
    node;
    constructor(origin, node, key = '', line = node?.line ?? 1, isWritten = node !== undefined) {
        this.origin = origin;
        this.key = key;
        this.line = line;
        this.isWritten = isWritten;
        this.node = node?.kind === 'scalar' && node.plain && NULLS.has(node.text) ? undefined : node;
    }
    get file() {
        return this.origin.file;
    }
    get kind() {
        return this.node?.kind;
    }
    get optional() {
        return this.node && this;
    }
    get(name) {
        if (this.node && this.node.kind !== 'map')
            this.refuse('must be a map of "key: value" entries');
        const entry = this.node?.entries.get(name);
        const key = this.key ? `${this.key}.${name}` : name;
        return new Setting(this.origin, entry?.value, key, entry?.line ?? this.line);
    }
    entries() {
        if (this.node && this.node.kind !== 'map')
            this.refuse('must be a map of "key: value" entries');
        return [...(this.node?.entries.keys() ?? [])].map((name) => [name, this.get(name)]);
    }
    items() {
        if (this.node && this.node.kind !== 'list')
            this.refuse('must be a list, such as [a, b]');
        return (this.node?.items ?? []).map((item, index) => new Setting(this.origin, item, `${this.key}[${index}]`));
    }
    withKeys(...names) {
        const [name, stray] = this.entries().find(([key]) => !names.includes(key)) ?? [];
        if (name !== undefined)
            stray?.refuse(`is no known key. ${(0, nearest_1.suggest)(name, names)}`);
        return this;
    }
    text(fallback) {
        if (!this.node)
            return fallback ?? this.refuse('is missing; add it');
        return this.node.kind === 'scalar'
            ? this.node.text
            : this.refuse(`must be one value, not a ${this.node.kind}`);
    }
    texts() {
        return this.items().map((item) => item.text());
    }
    number({ fallback, min = -Infinity, max = Infinity, integer = false } = {}) {
        if (!this.node && fallback !== undefined)
            return fallback;
        const text = this.text().trim();
        const value = text === '' ? Number.NaN : Number(text);
        if (!Number.isFinite(value) || (integer && !Number.isInteger(value))) {
            this.refuse(`must be a ${integer ? 'whole ' : ''}number, not "${(0, text_1.clip)(text, 40)}"`);
        }
        if (value < min)
            this.refuse(`must be at least ${min}`);
        return value > max ? this.refuse(`must be at most ${max}`) : value;
    }
    flag(fallback) {
        if (!this.node && fallback !== undefined)
            return fallback;
        if (/^(true|yes|on)$/i.test(this.text()))
            return true;
        return /^(false|no|off)$/i.test(this.text()) ? false : this.refuse('must be true or false');
    }
    choice(choices, fallback) {
        const text = this.text(fallback);
        const chosen = choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
        return chosen ?? this.refuse(`must be one of ${choices.join(', ')}, not "${(0, text_1.clip)(text, 40)}"`);
    }
    value() {
        if (this.node?.kind === 'list')
            return this.items().map((item) => item.value());
        if (this.node?.kind === 'map')
            return Object.fromEntries(this.entries().map(([key, item]) => [key, item.value()]));
        if (!this.node)
            return null;
        const parsed = this.node.plain ? (0, value_1.tryParseJson)(this.node.text) : undefined;
        return JSON.stringify(parsed) === this.node.text ? parsed : this.node.text;
    }
    path(fallback) {
        return (0, node_path_1.resolve)((0, node_path_1.dirname)(this.file), this.text(fallback).replace(/^~(?=$|[\\/])/, node_os_1.homedir));
    }
    refuse(reason) {
        const { file, code } = this.origin;
        const subject = file ? `${file}:${this.line}: ${this.key || 'the file'}` : `Argument "${this.key}"`;
        const message = `${subject} ${reason}${/[.?]$/.test(reason) ? '' : '.'}`;
        throw new failure_1.Failure(code, message, file ? { file, line: this.line } : {});
    }
}
exports.Setting = Setting;
const MAX_ARGUMENT_DEPTH = 8;
function nodeOf(value, depth = 0) {
    const line = 1;
    if (depth > MAX_ARGUMENT_DEPTH)
        throw new failure_1.Failure('INVALID_ARGUMENTS', 'An argument is nested too deeply.');
    if (Array.isArray(value))
        return { kind: 'list', line, items: value.map((item) => nodeOf(item, depth + 1)) };
    if (!(0, value_1.isObject)(value))
        return { kind: 'scalar', line, text: String(value), plain: typeof value !== 'string' };
    const given = Object.entries(value).filter(([, item]) => item !== null);
    return {
        kind: 'map',
        line,
        entries: new Map(given.map(([key, item]) => [key, { line, value: nodeOf(item, depth + 1) }])),
    };
}
const settingOfArgument = (name, value) => new Setting({ file: '', code: 'INVALID_ARGUMENTS' }, nodeOf(value), name);
exports.settingOfArgument = settingOfArgument;
const valueOfYaml = (text) => new Setting({ file: '', code: 'INVALID_ARGUMENTS' }, (0, parse_1.parseYaml)(text)).value();
exports.valueOfYaml = valueOfYaml;
function readYamlFile(file, code = 'YAML_INVALID') {
    const bytes = (0, files_1.readBytes)(file);
    const text = bytes && (code === 'CONFIG_INVALID' ? (0, text_1.decodeConfig)(bytes) : (0, text_1.decodeText)(bytes));
    try {
        return new Setting({ file, code }, text === undefined ? undefined : (0, parse_1.parseYaml)(text));
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
        throw new failure_1.Failure(code, `${file}:${error.line}: ${error.message}.`, { file, line: error.line });
    }
}
function readYamlIfSound(file, read) {
    try {
        return read(readYamlFile(file));
    }
    catch (error) {
        if (error instanceof failure_1.Failure)
            return undefined;
        throw error;
    }
}
