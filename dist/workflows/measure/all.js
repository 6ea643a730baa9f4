"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.MEASURES = void 0;
const measure_1 = require("./coverage/measure");
exports.MEASURES = { coverage: measure_1.coverage };
