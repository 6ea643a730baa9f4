"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.moduleTools = void 0;
exports.moduleTools = [];
