"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.glob = void 0;
exports.globEntries = globEntries;
const node_path_1 = require("node:path");
const files_1 = require("./files");
function matcher(part) {
    const escaped = part.replace(/[.+^${}()|[\]\\]/g, '\\$&');
    return new RegExp(`^(?!\\.)${escaped.replace(/\*+/g, '.*').replaceAll('?', '.')}$`);
}
function expand(path, [part, ...rest]) {
    if (part === undefined)
        return (0, files_1.statOf)(path) ? [path] : [];
    if (!/[*?]/.test(part))
        return expand((0, node_path_1.join)(path, part), rest);
    const entries = (0, files_1.listFolder)(path);
    if (part !== '**') {
        const pattern = matcher(part);
        return entries.flatMap(({ name }) => (pattern.test(name) ? expand((0, node_path_1.join)(path, name), rest) : []));
    }
    const folders = entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'));
    return [
        ...expand(path, rest.length > 0 ? rest : ['*']),
        ...folders.flatMap(({ name }) => expand((0, node_path_1.join)(path, name), [part, ...rest])),
    ];
}
function globEntries(dir, pattern) {
    const root = (0, node_path_1.isAbsolute)(pattern) ? (0, node_path_1.parse)(pattern).root : '';
    return expand(root || dir, pattern.slice(root.length).split(/[\\/]/));
}
const glob = (dir, pattern) => globEntries(dir, pattern).filter(files_1.isFile);
exports.glob = glob;
