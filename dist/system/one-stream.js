"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withOneStream = void 0;
const withOneStream = (command) => process.platform === 'win32' ? command : ['/bin/sh', '-c', 'exec "$@" 2>&1', 'sh', ...command];
exports.withOneStream = withOneStream;
