"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isCompiledSource = exports.isCSource = void 0;
const isCSource = (file) => /\.(c|cc|cpp|cxx)$/.test(file);
exports.isCSource = isCSource;
const isCompiledSource = (file) => /\.(c|cc|cpp|cxx|s)$/i.test(file);
exports.isCompiledSource = isCompiledSource;
