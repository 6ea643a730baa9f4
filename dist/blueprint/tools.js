"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.blueprintTools = void 0;
exports.blueprintTools = [];
