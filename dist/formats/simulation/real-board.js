"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.plainName = exports.childrenOf = exports.parentPath = void 0;
exports.numberOf = numberOf;
exports.namesOf = namesOf;
const parentPath = (path) => path.replace(/\/[^/]*$/, '') || '/';
exports.parentPath = parentPath;
const childrenOf = (board, parent) => board.nodes.filter(({ path }) => path !== '/' && (0, exports.parentPath)(path) === parent.path);
exports.childrenOf = childrenOf;
function numberOf(node, property) {
    const value = node?.properties?.[property];
    return typeof value === 'number' ? value : undefined;
}
const plainName = (name) => name.replaceAll('-', '_');
exports.plainName = plainName;
function namesOf({ names, path }) {
    return [...new Set((names ?? [path.replace(/.*\/|@.*/g, '')]).map(exports.plainName))];
}
