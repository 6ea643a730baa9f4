"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.FormatError = void 0;
class FormatError extends Error {
    line;
    constructor(message, line) {
        super(message);
        this.line = line;
    }
}
exports.FormatError = FormatError;
