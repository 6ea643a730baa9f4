"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.pageOf = pageOf;
const json_1 = require("../formats/json");
const limits_1 = require("../system/limits");
const PAGE_BYTES = 15 * limits_1.KiB;
function pageOf(rest, offset, total) {
    const page = (0, json_1.takeWithin)(rest, PAGE_BYTES);
    const end = offset + page.length;
    return { page, total, next_offset: end < total ? end : undefined };
}
