"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.printersOf = printersOf;
const CALL = /\b(LOG_(?:ERR|WRN|INF|DBG)|printk|printf|puts)\s*\(\s*"((?:[^"\\\n]|\\.)*)"/g;
const MODULE = /\bLOG_MODULE_(?:REGISTER|DECLARE)\s*\(\s*(\w+)/;
const VARYING = /%[-+ #0-9.*]*[hlzjt]*[a-zA-Z%]|\\./;
const TELLING_LENGTH = 6;
function printersOf(text, source) {
    const fits = (piece) => piece.includes(text) || (piece.trim().length >= TELLING_LENGTH && text.includes(piece.trim()));
    return [...source.matchAll(CALL)].flatMap(({ 1: call = '', 2: format = '', index }) => {
        const [piece] = format
            .split(VARYING)
            .filter(fits)
            .sort((a, b) => b.length - a.length);
        if (!piece)
            return [];
        return {
            call,
            format,
            piece,
            line: source.slice(0, index).split('\n').length,
            module: MODULE.exec(source)?.[1],
        };
    });
}
