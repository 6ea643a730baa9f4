"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Run = exports.never = exports.Stopped = exports.REPORT_MS = void 0;
const terminal_1 = require("../formats/console/terminal");
const duration_1 = require("../formats/text/duration");
const continuity_1 = require("./continuity");
const inbox_1 = require("./inbox");
const listener_1 = require("./listener");
const typist_1 = require("./typist");
const REPORT_PAUSE_MS = 200;
exports.REPORT_MS = 1000;
const REACTION_MS = 200;
const SEEN_LENGTH = 200;
const FIRST_DOUBT_MS = 500;
const LAST_WORDS_MS = 100;
class Stopped extends Error {
}
exports.Stopped = Stopped;
const never = () => false;
exports.never = never;
const isStimulus = (heard) => heard?.kind === 'applied' && !('inputs' in heard.stimulus && heard.stimulus.isRelease);
const isAction = (heard) => isStimulus(heard) || ['sent', 'reset', 'restart', 'entry'].includes(heard.kind);
class Run {
    link;
    rules;
    listener;
    inbox;
    record;
    typist = new typist_1.Typist();
    now = 0;
    startedAt = 0;
    seen = '';
    followsLook = false;
    actedAt = 0;
    followsPress = false;
    hasReacted = false;
    beforeAction;
    continuity;
    isIdleForGood = false;
    untaken = [];
    constructor(link, rules) {
        this.link = link;
        this.rules = rules;
        this.listener = new listener_1.Listener(rules);
        this.inbox = new inbox_1.Inbox(link, this.listener);
        this.record = this.listener.record;
        this.continuity = new continuity_1.Continuity(this.record, rules.allowsRestarts);
    }
    get isOver() {
        const { crash, exit, lost, hasStalled } = this.record;
        return Boolean(crash ?? exit ?? lost ?? hasStalled);
    }
    get isSpoilt() {
        const { rejected, hasRestarted, gap, miss } = this.record;
        return this.isOver || [rejected, hasRestarted, gap, miss].some((trouble) => trouble !== undefined);
    }
    get isCaughtUp() {
        return this.untaken.length === 0 && this.inbox.isEmpty;
    }
    get reactionEnd() {
        return this.hasReacted ? this.now : Math.max(this.now, this.actedAt + REACTION_MS);
    }
    senderTo(uart) {
        return uart === undefined ? this.typist : this.listener.uart(uart);
    }
    forbidRestarts() {
        this.continuity.forbidRestarts();
        if (!this.listener.line.includes('***'))
            this.listener.boots.assumeBanner();
    }
    async until(isMet, limit) {
        for (let heard; !isMet(heard);) {
            heard = this.isSpoilt ? undefined : await this.take(limit);
            if (!heard && this.isSpoilt)
                throw new Stopped();
            if (!heard)
                return false;
        }
        return true;
    }
    async untilPrinted(isMet, limit) {
        for (let patience = FIRST_DOUBT_MS; this.now + patience < limit; patience *= 2) {
            if (await this.until(isMet, this.now + patience))
                return true;
            if (!this.typist.isDone || !(await this.link.isIdleForGood()))
                continue;
            await this.inbox.fetch(0);
            if (await this.until(isMet, Math.min(limit, this.inbox.toldUntil + LAST_WORDS_MS)))
                return true;
            this.isIdleForGood = this.now < limit;
            return false;
        }
        return this.until(isMet, limit);
    }
    async watch(isDone, limit) {
        for (let heard; !isDone(heard);) {
            heard = await this.take(limit);
            if (!heard)
                return false;
        }
        return true;
    }
    async untilBoot(kind, limit) {
        const isBoot = (heard) => {
            for (const text of heard?.kind === 'restart' ? heard.banner.split(/(?=\n)/).reverse() : [])
                this.putBack({ kind: 'text', text, raw: text, at: this.now, end: 0 }, text.length);
            return heard?.kind === kind;
        };
        this.continuity.awaitedBoot = kind;
        return this.until(isBoot, limit).finally(() => {
            this.continuity.awaitedBoot = undefined;
        });
    }
    deadline({ within }) {
        const { timeoutMs, hasOneLimit } = this.rules;
        return within === undefined && hasOneLimit
            ? timeoutMs
            : (0, duration_1.toMicrosecond)(this.startedAt + (within ?? timeoutMs));
    }
    inTime({ within }) {
        if (this.isIdleForGood)
            return 'before the firmware stopped for good';
        return `in ${(0, duration_1.toSeconds)(within ?? this.rules.timeoutMs)} s`;
    }
    checkNotEarly({ notBefore = 0 }, event) {
        const after = (0, duration_1.toMicrosecond)(this.now - this.startedAt);
        if (after >= notBefore)
            return;
        const problem = `${event} after ${(0, duration_1.toSeconds)(after)} s, and not_before is ${(0, duration_1.toSeconds)(notBefore)} s.`;
        throw this.miss({ verdict: 'failed', problem });
    }
    miss(miss) {
        const { history, cursor, spokeAt } = this.listener;
        const [waitedS, quietS] = [(0, duration_1.toSeconds)(this.now - this.startedAt), (0, duration_1.toSeconds)(this.now - spokeAt)];
        this.record.miss = miss;
        if (miss.verdict === 'timeout')
            this.record.wait = { console: history, cursor, awaited: miss.awaited, waitedS, quietS };
        return new Stopped();
    }
    putBack(heard, count) {
        if (count === 0)
            return;
        this.untaken.unshift({ ...heard, text: heard.text.slice(-count), raw: heard.raw.slice(-count) });
        if (heard.kind === 'text')
            this.continuity.putBack(count);
    }
    async pause(time) {
        while (this.inbox.toldUntil < time)
            await this.inbox.fetch(time, true);
        return this.inbox.toldUntil;
    }
    async apply(stimulus) {
        if (this.isSpoilt)
            throw new Stopped();
        await this.announceAction();
        await this.link.apply(stimulus);
        await this.until(isStimulus, Infinity);
        this.actedAt = Math.max(this.actedAt, this.inbox.toldUntil);
    }
    async awaitStart(ms) {
        const { typist } = this;
        const limit = this.continuity.bootedAt + ms;
        const hasPrinted = () => this.inbox.waiting.some(({ kind }) => kind === 'text');
        while (!typist.hasSpoken && !typist.last && !hasPrinted() && this.inbox.toldUntil < limit)
            await this.inbox.fetch(limit);
    }
    async finish(onHeard) {
        const { listener, record, untaken } = this;
        await this.link.finish();
        for (let heard; heard?.kind !== 'end';) {
            const input = untaken.length === 0 ? await this.inbox.take(Infinity) : undefined;
            if (input)
                untaken.push(...this.hear(input));
            heard = untaken.shift();
            if (!heard)
                continue;
            this.now = Math.max(this.now, heard.at);
            this.judge(heard);
            onHeard?.(heard);
            if (heard.kind === 'gap' && (record.miss || this.continuity.forbidsRestarts))
                record.gap ??= heard.failure;
        }
        if (this.rules.reject.length > 0)
            record.gap ??= this.continuity.openGap;
        if (listener.showsCrash || listener.showsFinding)
            listener.blameReport();
    }
    async hearOutReport() {
        const { listener, record } = this;
        const limit = this.now + exports.REPORT_MS;
        for (let spokeAt = this.now; !record.exit && !record.lost && (listener.showsCrash || record.crash);) {
            const input = await this.inbox.take(Math.min(limit, spokeAt + REPORT_PAUSE_MS));
            if (!input)
                break;
            this.untaken.push(...this.hear(input));
            spokeAt = input.at;
        }
        if (listener.showsCrash)
            listener.blameReport();
    }
    async take(limit) {
        const { typist } = this;
        while (this.untaken.length === 0) {
            if (this.isOver)
                return undefined;
            const typesAt = this.isSpoilt ? Infinity : Math.max(this.now, typist.dueAt);
            const input = await this.inbox.take(Math.min(limit, typesAt));
            this.now = Math.max(this.now, input?.at ?? Math.min(limit, typesAt));
            if (input) {
                this.untaken.push(...this.hear(input));
                if (input.kind === 'text' && input.text === '\n' && this.listener.showsCrash)
                    await this.hearOutReport();
            }
            else if (typesAt <= limit) {
                await this.announceAction();
                await this.link.send(typist.take());
            }
            else
                return undefined;
        }
        const heard = this.untaken.shift();
        if (heard)
            this.judge(heard);
        return heard;
    }
    async announceAction() {
        const { beforeAction } = this;
        this.beforeAction = undefined;
        await beforeAction?.(this);
    }
    hear(input) {
        const { listener, typist } = this;
        const heard = listener.hear(input);
        for (const each of heard)
            typist.hear(each);
        if (heard.some(isAction))
            this.noteAction(input.at);
        if (input.kind === 'sent')
            listener.expectEchoes((0, terminal_1.textOfRaw)(typist.unanswered));
        return heard;
    }
    noteAction(at) {
        [this.actedAt, this.hasReacted] = [Math.max(this.actedAt, at), false];
        this.listener.changedOutputs.clear();
    }
    noteStall(at) {
        const problem = `The firmware has stopped the simulated clock at ${(0, duration_1.toSeconds)(at)} s: it runs on and never sleeps or waits.`;
        Object.assign(this.record, { hasStalled: true, miss: { verdict: 'timeout', problem } });
    }
    judge(heard) {
        if (heard.kind === 'text')
            this.seen = (this.seen + heard.text).slice(-SEEN_LENGTH);
        if (heard.kind === 'stalled')
            this.noteStall(heard.at);
        this.continuity.judge(heard, this.typist.hasSpoken || Boolean(this.typist.last));
    }
}
exports.Run = Run;
