"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.invalidArgument = exports.InvalidArgument = void 0;
exports.validateArguments = validateArguments;
const value_1 = require("../formats/json/value");
const nearest_1 = require("../formats/text/nearest");
const text_1 = require("../formats/text/text");
const words_1 = require("../formats/text/words");
const failure_1 = require("../system/failure");
const yaml_file_1 = require("../system/yaml-file");
const MAX_NAME_LENGTH = 4096;
const MAX_LIST_ITEMS = 256;
class InvalidArgument extends failure_1.Failure {
    argument;
    reason;
    constructor(argument, reason) {
        super('INVALID_ARGUMENTS', `Argument "${argument}" ${reason}`);
        this.argument = argument;
        this.reason = reason;
    }
}
exports.InvalidArgument = InvalidArgument;
const invalidArgument = (name, reason) => new InvalidArgument(name, reason);
exports.invalidArgument = invalidArgument;
function toText(value, { freeText, choices }, refuse) {
    const text = Number.isSafeInteger(value) && !freeText ? String(value) : value;
    if (typeof text !== 'string')
        return refuse('a string');
    if (freeText)
        return text;
    if (choices && !choices.includes(text))
        refuse(`one of ${choices.join(', ')}`);
    if (text === '' || text.length > MAX_NAME_LENGTH)
        refuse(`1 to ${MAX_NAME_LENGTH} characters long`);
    return text.includes('\0') ? refuse('free of NUL characters') : text;
}
function toNumber(value, { type, min = -Infinity, max = Infinity }, refuse) {
    const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
    if (typeof number !== 'number' || !Number.isFinite(number))
        return refuse('a number');
    if (type === 'integer' && !Number.isSafeInteger(number))
        refuse('a whole number');
    if (number < min)
        refuse(`at least ${min}`);
    return number > max ? refuse(`at most ${max}`) : number;
}
function toBoolean(value, refuse) {
    const text = typeof value === 'string' ? value.toLowerCase() : value;
    if (text === true || text === 'true')
        return true;
    return text === false || text === 'false' ? false : refuse('true or false');
}
function listFromText(text, { type }, refuse) {
    const parsed = text.trimStart().startsWith('[') ? (0, value_1.tryParseJson)(text) : undefined;
    if (Array.isArray(parsed) && parsed.every((item) => typeof item === 'string'))
        return parsed;
    try {
        return type === 'words' ? (0, words_1.splitWords)(text) : [text];
    }
    catch (error) {
        return refuse(`well quoted (${(0, failure_1.errorMessage)(error)})`);
    }
}
function toList(value, parameter, refuse) {
    const items = typeof value === 'string' ? listFromText(value, parameter, refuse) : value;
    if (!Array.isArray(items))
        return refuse('a list of strings');
    if (items.length > MAX_LIST_ITEMS)
        refuse(`a list of at most ${MAX_LIST_ITEMS} items`);
    return items.map((item) => toText(item, { choices: parameter.choices }, (wanted) => refuse(`a list whose items are each ${wanted}`)));
}
function toRecords(value, refuse) {
    const parse = (text) => {
        try {
            return (0, value_1.tryParseJson)(text) ?? (0, yaml_file_1.valueOfYaml)(text);
        }
        catch (error) {
            return refuse(`JSON or YAML (${(0, failure_1.errorMessage)(error)})`);
        }
    };
    return [value].flat().flatMap((item) => (typeof item === 'string' ? parse(item) : [item]));
}
function convert(name, value, parameter) {
    const refuse = (wanted) => {
        throw (0, exports.invalidArgument)(name, `must be ${wanted}, not ${(0, text_1.clip)(JSON.stringify(value), 60)}.`);
    };
    switch (parameter.type) {
        case 'string':
            return toText(value, parameter, refuse);
        case 'number':
        case 'integer':
            return toNumber(value, parameter, refuse);
        case 'boolean':
            return toBoolean(value, refuse);
        case 'list':
        case 'words':
            return toList(value, parameter, refuse);
        case 'records':
            return toRecords(value, refuse);
        case 'address':
            if (typeof value !== 'number')
                return toText(value, parameter, refuse);
            return `0x${toNumber(value, { ...parameter, type: 'integer', min: 0 }, refuse).toString(16)}`;
        case 'object':
            return (0, value_1.isObject)(value) || typeof value === 'string' ? value : refuse('a string or an object');
    }
}
function validateArguments(parameters, given) {
    for (const name in given) {
        if (Object.hasOwn(parameters, name) || given[name] === null)
            continue;
        const names = Object.keys(parameters);
        throw (0, exports.invalidArgument)((0, text_1.clip)(name, 60), `is unknown. ${names.length > 0 ? (0, nearest_1.suggest)(name, names) : 'This tool takes none.'}`);
    }
    const args = {};
    for (const [name, parameter] of Object.entries(parameters)) {
        const value = given[name];
        const absent = value === undefined || value === null || (value === '' && !parameter.required);
        if (absent && parameter.required)
            throw (0, exports.invalidArgument)(name, `is required: ${parameter.description}`);
        args[name] = absent ? parameter.fallback : convert(name, value, parameter);
    }
    return args;
}
