"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.expectHex = exports.sendHex = void 0;
exports.readBytes = readBytes;
const text_1 = require("../../formats/text/text");
const listener_1 = require("../listener");
const step_1 = require("../step");
const typist_1 = require("../typist");
const send_1 = require("./send");
const SEEN_BYTES = 32;
const toHex = (raw) => (0, text_1.clip)(Buffer.from(raw, 'latin1')
    .toString('hex')
    .replace(/..(?!$)/g, '$& '), 3 * SEEN_BYTES);
function readBytes(value) {
    const groups = value
        .text()
        .trim()
        .split(/[\s,:]+/);
    const digits = groups.map((group) => group.replace(/^0x(?=..$)/i, ''));
    if (!digits.every((group) => /^(?:[0-9a-f]{2})+$/i.test(group)))
        value.refuse(`must be pairs of hex digits, such as "a5 01 02", not "${(0, text_1.clip)(value.text(), 40)}"`);
    return Buffer.from(digits.join(''), 'hex').toString('latin1');
}
async function awaitBytes(run, wanted, limits) {
    const { uart } = limits;
    const sent = (uart === undefined ? run.typist : run.listener.uart(uart)).unanswered;
    const deadline = run.deadline(limits);
    let [window, from] = ['', 0];
    let mayBeEcho = sent !== '';
    let last;
    const isFound = () => {
        const at = mayBeEcho ? -1 : window.indexOf(wanted, from);
        if (at >= 0 && last)
            run.putBack(last, Math.min(last.raw.length, window.length - at - wanted.length));
        return at >= 0;
    };
    const hears = (heard) => {
        const dropped = mayBeEcho ? 0 : Math.max(0, window.length - wanted.length - SEEN_BYTES);
        [window, from, last] = [window.slice(dropped) + heard.raw, Math.max(0, from - dropped), heard];
        if (mayBeEcho && window.startsWith(sent))
            from = Math.max(0, sent.length - wanted.length + 1);
        mayBeEcho &&= window.length < sent.length && sent.startsWith(window);
        return isFound();
    };
    while (run.now < deadline) {
        const [before, limit] = [window, mayBeEcho ? Math.min(deadline, run.now + typist_1.QUIET_MS) : deadline];
        if (await run.until((heard) => (0, listener_1.isOutputOf)(uart, heard) && hears(heard), limit))
            return;
        if (window !== '' && window === before)
            mayBeEcho = false;
        if (isFound())
            return;
    }
    const echo = sent && window.startsWith(sent) ? '; an echo does not count' : '';
    const problem = `The bytes ${toHex(wanted)} did not come ${run.inTime(limits)}${echo}.`;
    throw run.miss({ verdict: 'timeout', problem, seen: toHex(window.slice(-SEEN_BYTES)) });
}
exports.sendHex = {
    key: 'send_hex',
    options: ['uart'],
    read(value, step) {
        const [raw, uart] = [readBytes(value), (0, step_1.readUart)(step)];
        return (0, step_1.onUart)(uart, {
            words: `send_hex ${toHex(raw)}`,
            when: `before the bytes ${toHex(raw)} were sent`,
            perform: (run) => (0, send_1.type)(run, { raw, after: run.followsLook ? 'nothing' : 'prompt' }, uart),
        });
    },
};
exports.expectHex = {
    key: 'expect_hex',
    options: ['uart', ...step_1.LIMIT_KEYS],
    read(value, step) {
        const [wanted, limits] = [readBytes(value), { ...(0, step_1.readLimits)(step), uart: (0, step_1.readUart)(step) }];
        return (0, step_1.onUart)(limits.uart, {
            words: `expect_hex ${toHex(wanted)}`,
            when: `before it sent the bytes ${toHex(wanted)}`,
            looks: true,
            async perform(run) {
                await awaitBytes(run, wanted, limits);
                run.checkNotEarly(limits, `The bytes ${toHex(wanted)} came`);
            },
        });
    },
};
