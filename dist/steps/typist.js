"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Typist = exports.PATIENCE_MS = exports.QUIET_MS = void 0;
const boots_1 = require("../formats/console/boots");
const echo_1 = require("../formats/console/echo");
const terminal_1 = require("../formats/console/terminal");
exports.QUIET_MS = 200;
exports.PATIENCE_MS = 2000;
const PAUSE_MS = 30;
const PROMPT_LENGTH = 200;
const SENT_LENGTH = 8192;
class Typist {
    sent = 0;
    unanswered = '';
    sentText = '';
    last;
    queue = [];
    isSending = false;
    turnBeganAt = 0;
    spokeAt;
    heardAt = 0;
    line = '';
    isInBootloader = false;
    get isDone() {
        return this.queue.length === 0;
    }
    get hasSpoken() {
        return this.spokeAt !== undefined;
    }
    get isBackAtPrompt() {
        return this.last?.hasMovedOn === true && this.line === this.last.prompt;
    }
    get dueAt() {
        const [keys] = this.queue;
        if (!keys || this.isSending || this.isInBootloader)
            return Infinity;
        if (keys.after !== 'quiet' && this.isBackAtPrompt)
            return 0;
        const pausesAt = this.heardAt + PAUSE_MS;
        if (keys.after === 'pause')
            return Math.min(pausesAt, this.turnBeganAt + exports.QUIET_MS);
        if (keys.after === 'prompt' && (0, echo_1.looksLikePrompt)(this.line) && this.last?.hasMovedOn !== false)
            return Math.min(pausesAt, this.turnBeganAt + exports.PATIENCE_MS);
        return Math.min((this.spokeAt ?? Infinity) + exports.QUIET_MS, this.turnBeganAt + exports.PATIENCE_MS);
    }
    enqueue(keys, now) {
        if (this.queue.push(keys) === 1)
            this.turnBeganAt = now;
    }
    take() {
        this.isSending = true;
        return this.queue[0]?.raw ?? '';
    }
    hear(heard) {
        if (heard.kind === 'sent') {
            this.unanswered = this.queue.shift()?.raw ?? '';
            const prompt = (0, echo_1.looksLikePrompt)(this.line) ? this.line : undefined;
            this.last = { prompt, hasMovedOn: false, hasAnswer: false };
            [this.isSending, this.turnBeganAt, this.spokeAt] = [false, heard.at, undefined];
            this.sentText = (this.sentText + this.unanswered).slice(-SENT_LENGTH);
            this.sent++;
        }
        else if (heard.kind === 'restart' || heard.kind === 'reset') {
            [this.last, this.line, this.turnBeganAt] = [undefined, '', heard.at];
            const isOwnBanner = heard.kind === 'restart' && heard.banner && !boots_1.REBOOT_NOTICE.test(heard.banner);
            this.spokeAt = isOwnBanner ? heard.at : undefined;
        }
        else if (heard.kind === 'text') {
            this.line = (0, terminal_1.withPiece)(this.line, heard).slice(-PROMPT_LENGTH);
            this.heardAt = heard.at;
            if (heard.text.trim())
                this.spokeAt = heard.at;
            if (this.last && heard.text.trim())
                this.last.hasAnswer = true;
            if (heard.text.endsWith('\n'))
                this.endLine(heard.at);
        }
    }
    endLine(at) {
        if (this.last)
            this.last.hasMovedOn = true;
        if (boots_1.LOADER_STARTS.test(this.line))
            this.isInBootloader = true;
        if (this.line.includes('Jumping to'))
            [this.isInBootloader, this.turnBeganAt] = [false, at];
        this.line = '';
    }
}
exports.Typist = Typist;
