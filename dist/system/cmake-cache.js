"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readCMakeCache = void 0;
exports.parseCMakeCache = parseCMakeCache;
const node_path_1 = require("node:path");
const files_1 = require("./files");
function parseCMakeCache(text) {
    const entries = text.matchAll(/^(\w+):\w+=(.*)/gm);
    return new Map([...entries].map(([, name = '', value = '']) => [name, value]));
}
const readCMakeCache = (buildDir) => parseCMakeCache((0, files_1.readOrEmpty)((0, node_path_1.join)(buildDir, 'CMakeCache.txt')));
exports.readCMakeCache = readCMakeCache;
