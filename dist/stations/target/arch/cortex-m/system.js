"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.wordsAt = exports.THUMB = exports.CFSR = exports.VTOR = exports.ICSR = exports.CPUID = void 0;
const segments_1 = require("../../../../formats/images/segments");
const core_1 = require("../../../parts/core");
[exports.CPUID, exports.ICSR, exports.VTOR, exports.CFSR] = [0xe000ed00, 0xe000ed04, 0xe000ed08, 0xe000ed28];
exports.THUMB = 1 << 24;
const wordsAt = async (core, address, count) => (0, segments_1.wordsOf)((await (0, core_1.readIfMapped)(core, address, count * 4)) ?? Buffer.of(), 4);
exports.wordsAt = wordsAt;
