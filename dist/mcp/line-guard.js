"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.LineGuard = exports.OVERSIZED_MARK = void 0;
const node_stream_1 = require("node:stream");
const limits_1 = require("../system/limits");
const LF = 0x0a;
const EDGE_BYTES = 512;
const NOTHING = Buffer.alloc(0);
exports.OVERSIZED_MARK = '\0oversized\0';
class LineGuard extends node_stream_1.Transform {
    pieces = [];
    length = 0;
    constructor() {
        super({ encoding: 'utf8' });
    }
    _transform(chunk, _encoding, done) {
        const firstEnd = chunk.indexOf(LF);
        if (firstEnd >= 0) {
            const lastEnd = chunk.lastIndexOf(LF);
            this.hold(chunk.subarray(0, firstEnd));
            this.pass(this.takeLine() + chunk.toString('utf8', firstEnd, lastEnd + 1));
            this.hold(chunk.subarray(lastEnd + 1));
        }
        else
            this.hold(chunk);
        done();
    }
    _flush(done) {
        this.pass(`${this.takeLine()}\n`);
        done();
    }
    hold(piece) {
        if (piece.length === 0)
            return;
        this.pieces.push(piece);
        this.length += piece.length;
        if (this.length <= limits_1.LIMITS.messageBytes)
            return;
        const kept = Buffer.concat(this.pieces);
        this.pieces = [Buffer.concat([kept.subarray(0, EDGE_BYTES), kept.subarray(-EDGE_BYTES)])];
    }
    takeLine() {
        const line = (this.length > 0 ? Buffer.concat(this.pieces) : NOTHING).toString();
        const mark = this.length > limits_1.LIMITS.messageBytes ? exports.OVERSIZED_MARK : '';
        this.pieces = [];
        this.length = 0;
        return mark + line;
    }
    pass(lines) {
        this.push(lines.replace(/[\r\u2028\u2029]/g, (char) => char === '\r' ? '\t' : `\\u${char.charCodeAt(0).toString(16)}`));
    }
}
exports.LineGuard = LineGuard;
