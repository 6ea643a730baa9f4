"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.MEASURES = void 0;
const measure_1 = require("./coverage/measure");
const memory_1 = require("./memory");
exports.MEASURES = { coverage: measure_1.coverage, stacks: memory_1.stacks, heap: memory_1.heap };
