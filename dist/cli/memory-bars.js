"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.memoryCell = exports.isMemory = void 0;
exports.memoryLines = memoryLines;
const value_1 = require("../formats/json/value");
const text_1 = require("../formats/text/text");
const limits_1 = require("../system/limits");
const style_1 = require("./style");
const WIDTH = 20;
const NEARLY_FULL = 0.9;
const isUse = (value) => (0, value_1.isObject)(value) && typeof value.used === 'number';
const isMemory = (name, value) => name === 'memory' && Array.isArray(value) && value.every(isUse);
exports.isMemory = isMemory;
const nameOf = ({ image, region }) => (0, text_1.printable)(image ? `${image} ${region}` : region);
function bar(share, width) {
    const filled = share >= 1 ? width : Math.min(Math.ceil(share * width), width - 1);
    return '█'.repeat(filled).padEnd(width, '░');
}
const percentage = (share) => `${(100 * share).toFixed(1)}%`.padStart(6);
function memoryLines(memory, paint) {
    const digits = Math.max(...memory.map(({ used }) => String(used).length));
    const rows = memory.map((use) => {
        const { used, size, change } = use;
        const bytes = `${String(used).padStart(digits)} B`;
        const changed = change ? `${change > 0 ? '+' : ''}${change} B` : '';
        if (!size)
            return [nameOf(use), bytes, changed];
        const total = size % limits_1.KiB === 0 ? `${size / limits_1.KiB} KiB` : `${size} B`;
        const drawn = paint(used / size < NEARLY_FULL ? 'green' : 'red', bar(used / size, WIDTH));
        return [nameOf(use), `${drawn} ${percentage(used / size)}`, `${bytes} of ${total}`, changed];
    });
    return (0, style_1.columns)(rows);
}
const memoryCell = (memory) => memory
    .filter(({ image, used }) => used > 0 && image === memory[0]?.image)
    .map(({ region, used, size }) => `${(0, text_1.printable)(region)} ${size ? `${bar(used / size, WIDTH / 2)} ${percentage(used / size)}` : `${used} B`}`)
    .join('  ');
exports.memoryCell = memoryCell;
