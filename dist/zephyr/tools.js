"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.zephyrTools = void 0;
exports.zephyrTools = [];
