"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.flag = exports.textOrObject = exports.address = exports.words = exports.records = exports.list = exports.boolean = exports.integer = exports.number = exports.freeText = exports.string = void 0;
exports.choice = choice;
exports.choices = choices;
exports.optional = optional;
function required(type, description, rules = {}) {
    return { type, description, required: true, ...rules };
}
const string = (description) => required('string', description);
exports.string = string;
const freeText = (description) => required('string', description, { freeText: true });
exports.freeText = freeText;
const number = (description, range) => required('number', description, range);
exports.number = number;
const integer = (description, range) => required('integer', description, range);
exports.integer = integer;
const boolean = (description) => required('boolean', description);
exports.boolean = boolean;
const list = (description) => required('list', description);
exports.list = list;
const records = (description) => required('records', description);
exports.records = records;
const words = (description) => required('words', description);
exports.words = words;
const address = (description) => required('address', description);
exports.address = address;
const textOrObject = (description) => required('object', description);
exports.textOrObject = textOrObject;
function choice(description, choices) {
    return required('string', description, { choices });
}
function choices(description, choices) {
    return required('list', description, { choices });
}
function optional(parameter, fallback) {
    return { ...parameter, required: false, fallback };
}
const flag = (description) => optional((0, exports.boolean)(description), false);
exports.flag = flag;
