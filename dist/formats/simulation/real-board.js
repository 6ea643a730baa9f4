"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.plainName = void 0;
exports.numberProperty = numberProperty;
exports.namesOf = namesOf;
function numberProperty(node, property) {
    const value = node?.properties?.[property];
    return typeof value === 'number' ? value : undefined;
}
const plainName = (name) => name.replaceAll('-', '_');
exports.plainName = plainName;
function namesOf({ names, path }) {
    return [...new Set((names ?? [path.replace(/.*\/|@.*/g, '')]).map(exports.plainName))];
}
