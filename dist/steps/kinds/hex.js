"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.expectHex = exports.sendHex = void 0;
exports.readHex = readHex;
const text_1 = require("../../formats/text/text");
const listener_1 = require("../listener");
const step_1 = require("../step");
const typist_1 = require("../typist");
const send_1 = require("./send");
const SEEN_BYTES = 32;
const toHex = (raw) => (0, text_1.clip)(Buffer.from(raw, 'latin1')
    .toString('hex')
    .replace(/..(?!$)/g, '$& '), 3 * SEEN_BYTES);
function readHex(value) {
    const groups = value
        .text()
        .trim()
        .split(/[\s,:]+/);
    const digits = groups.map((group) => group.replace(/^0x(?=..$)/i, ''));
    if (!digits.every((group) => /^(?:[0-9a-f]{2})+$/i.test(group)))
        value.refuse(`must be pairs of hex digits, such as "a5 01 02", not "${(0, text_1.clip)(value.text(), 40)}"`);
    return Buffer.from(digits.join(''), 'hex').toString('latin1');
}
function startOfEcho(window, echoes, mayGoOn) {
    const isEchoAt = (at, echo) => window.startsWith(echo, at) || (mayGoOn && echo.startsWith(window.slice(at)));
    for (let at = 0; at < window.length; at++)
        if (echoes.some((echo) => isEchoAt(at, echo)))
            return at;
    return Infinity;
}
async function awaitBytes(run, wanted, where) {
    const { uart } = where;
    const sent = run.senderTo(uart).unanswered;
    const deadline = run.deadline(where);
    let echoes = [sent.replace(/\r\n?|\n/g, '\r\n'), sent];
    if (!echoes.some((echo) => echo.includes(wanted)))
        echoes = [];
    let [window, from, advice] = ['', 0, ''];
    let last;
    const isFound = (mayGoOn) => {
        const start = startOfEcho(window, echoes, mayGoOn);
        if (window.indexOf(wanted, from) >= start || !window.includes(wanted, from)) {
            const echo = echoes.find((each) => window.startsWith(each, start));
            if (!echo)
                return false;
            [echoes, advice] = [[], '; an echo does not count'];
            from = Math.max(start, start + echo.length - wanted.length + 1);
        }
        const at = window.indexOf(wanted, from);
        if (at >= 0 && last)
            run.putBack(last, Math.min(last.raw.length, window.length - at - wanted.length));
        return at >= 0;
    };
    const hears = (heard) => {
        const dropped = Math.max(0, window.length - wanted.length - 2 * sent.length - SEEN_BYTES);
        [window, from, last] = [window.slice(dropped) + heard.raw, Math.max(0, from - dropped), heard];
        return isFound(true);
    };
    while (run.now < deadline) {
        const [before, limit] = [last, echoes.length > 0 ? Math.min(deadline, run.now + typist_1.QUIET_MS) : deadline];
        if (await run.until((heard) => (0, listener_1.isOutputOf)(uart, heard) && hears(heard), limit))
            return;
        if (last === before && isFound(false))
            return;
    }
    const problem = `The bytes ${toHex(wanted)} did not come ${run.inTime(where)}${advice}.`;
    throw run.miss({ verdict: 'timeout', problem, seen: toHex(window.slice(-SEEN_BYTES)) });
}
exports.sendHex = {
    key: 'send_hex',
    options: ['uart'],
    read(value, step) {
        const [raw, uart] = [readHex(value), (0, step_1.readUart)(step)];
        return (0, step_1.onUart)(uart, {
            words: `send_hex ${toHex(raw)}`,
            when: `before the bytes ${toHex(raw)} were sent`,
            acts: true,
            perform: (run) => (0, send_1.type)(run, { raw, after: run.followsLook ? 'pause' : 'prompt' }, uart),
        });
    },
};
exports.expectHex = {
    key: 'expect_hex',
    options: step_1.WHERE_KEYS,
    read(value, step) {
        const [wanted, where] = [readHex(value), (0, step_1.readWhere)(step)];
        return (0, step_1.onUart)(where.uart, {
            words: `expect_hex ${toHex(wanted)}`,
            when: `before it sent the bytes ${toHex(wanted)}`,
            looks: true,
            async perform(run) {
                await awaitBytes(run, wanted, where);
                run.checkNotEarly(where, `The bytes ${toHex(wanted)} came`);
            },
        });
    },
};
