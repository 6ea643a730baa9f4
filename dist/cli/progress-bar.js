"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ProgressBar = void 0;
const text_1 = require("../formats/text/text");
const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';
class ProgressBar {
    stream;
    isDrawn = false;
    constructor(stream) {
        this.stream = stream;
    }
    show({ done = 0, total, isWaiting, isMilestone, ...progress }) {
        const message = (0, text_1.printable)(progress.message).replace(/\s/g, ' ');
        if (!this.stream.isTTY || process.env.TERM === 'dumb') {
            if (isWaiting)
                this.stream.write(`${message}\n`);
            return;
        }
        if (isMilestone)
            return void this.stream.write(`${CLEAR_LINE}${message}\n`);
        const filled = Math.round((WIDTH * Math.min(done, total ?? 0)) / (total || 1));
        const bar = total ? `[${'#'.repeat(filled).padEnd(WIDTH, '-')}] ` : '';
        this.stream.write(CLEAR_LINE + `${bar}${message}`.slice(0, (this.stream.columns || 80) - 1));
        this.isDrawn = true;
    }
    clear() {
        if (this.isDrawn)
            this.stream.write(CLEAR_LINE);
        this.isDrawn = false;
    }
}
exports.ProgressBar = ProgressBar;
