"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.unlessUnmapped = unlessUnmapped;
const failure_1 = require("../../system/failure");
function unlessUnmapped(error) {
    if ((0, failure_1.toFailure)(error).code === 'MEMORY_ERROR')
        return undefined;
    throw error;
}
