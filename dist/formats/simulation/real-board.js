"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.plainName = exports.childNodes = exports.parentPath = void 0;
exports.numberProperty = numberProperty;
exports.namesOf = namesOf;
const parentPath = (path) => path.replace(/\/[^/]*$/, '') || '/';
exports.parentPath = parentPath;
const childNodes = (board, parent) => board.nodes.filter(({ path }) => path !== '/' && (0, exports.parentPath)(path) === parent.path);
exports.childNodes = childNodes;
function numberProperty(node, property) {
    const value = node?.properties?.[property];
    return typeof value === 'number' ? value : undefined;
}
const plainName = (name) => name.replaceAll('-', '_');
exports.plainName = plainName;
function namesOf({ names, path }) {
    return [...new Set((names ?? [path.replace(/.*\/|@.*/g, '')]).map(exports.plainName))];
}
