"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isHeader = void 0;
exports.hidesHeader = hidesHeader;
const node_path_1 = require("node:path");
const isHeader = (file) => /\.(h\w*|inc)$/i.test(file);
exports.isHeader = isHeader;
const includeName = (header) => /.*[\\/]include[\\/](.+)/.exec(header)?.[1] ?? (0, node_path_1.basename)(header);
function hidesHeader(recent, listCompiled) {
    const headers = recent.filter(exports.isHeader);
    const compiled = headers.length > 0 ? listCompiled() : [];
    return headers.some((file) => !compiled.includes(file) && compiled.some((other) => file.endsWith(node_path_1.sep + includeName(other))));
}
