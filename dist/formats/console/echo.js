"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Echoes = exports.looksLikePrompt = void 0;
const terminal_1 = require("./terminal");
const PROMPT_LENGTH = 200;
const MAX_AWAITED = 256;
const NARROWEST = 40;
const looksLikePrompt = (line) => /[$#>] ?$/.test(line) && !/\S\s+[-=]?> ?$/.test(line);
exports.looksLikePrompt = looksLikePrompt;
class Echoes {
    awaited = [];
    shown = '';
    held = '';
    expect(typed) {
        if (typed)
            this.awaited = [...this.awaited.slice(-MAX_AWAITED), { typed, prompt: this.shown }];
    }
    filter(piece) {
        if (piece.erased) {
            const erased = Math.max(0, piece.erased - this.held.length);
            [this.held, this.shown] = [(0, terminal_1.withPiece)(this.held, piece), (0, terminal_1.withPiece)(this.shown, { text: '', erased })];
            return { ...piece, erased };
        }
        return { ...piece, text: piece.text === '\n' ? this.endLine() : this.add(piece.text) };
    }
    add(text) {
        const tail = this.held + text;
        const freed = tail.slice(0, this.startOfEcho(tail));
        this.held = tail.slice(freed.length);
        this.shown = (this.shown + freed).slice(-PROMPT_LENGTH);
        return freed;
    }
    startOfEcho(tail) {
        const longest = Math.max(0, ...this.awaited.map(({ typed }) => typed.length));
        for (let at = Math.max(0, tail.length - longest); at < tail.length; at++) {
            const before = (this.shown + tail.slice(0, at)).slice(-PROMPT_LENGTH);
            const followsPrompt = before === '' || (0, exports.looksLikePrompt)(before);
            const mayBe = ({ typed, prompt }) => (followsPrompt || before === prompt) && typed.startsWith(tail.slice(at));
            if (this.awaited.some(mayBe))
                return at;
        }
        return tail.length;
    }
    endLine() {
        const { held, shown, awaited } = this;
        [this.held, this.shown] = ['', ''];
        if (!held)
            return '\n';
        const echoed = awaited.findIndex(({ typed }) => typed === held);
        if (echoed >= 0) {
            awaited.splice(echoed, 1);
            return '\n';
        }
        if (shown.length + held.length < NARROWEST)
            return `${held}\n`;
        const wrapped = awaited.find(({ typed }) => typed.startsWith(held));
        this.expect(wrapped?.typed.slice(held.length) ?? '');
        return '\n';
    }
}
exports.Echoes = Echoes;
