"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isBackdated = isBackdated;
const files_1 = require("../system/files");
function isBackdated(file, { start, end }) {
    const stats = (0, files_1.statOf)(file);
    return stats !== undefined && stats.ctimeMs > start && stats.mtimeMs <= end;
}
