"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.expect = exports.withPlainLineEnds = void 0;
exports.whyUnprintable = whyUnprintable;
exports.expectText = expectText;
const terminal_1 = require("../../formats/console/terminal");
const text_1 = require("../../formats/text/text");
const listener_1 = require("../listener");
const step_1 = require("../step");
const ERASABLE_LENGTH = 200;
function whyUnprintable(text) {
    const [found] = /[^\P{Cc}\n\t]/u.exec(text) ?? [];
    if (text === '')
        return 'is empty';
    if (found === undefined)
        return undefined;
    const what = found === '\r' ? 'a carriage return, as from a file with CRLF line ends' : 'a control character';
    return `holds ${what}, in ${(0, step_1.quoted)(text)}. Those, and colours, are removed before matching; leave it out`;
}
const withPlainLineEnds = (text) => text.replaceAll('\r\n', '\n');
exports.withPlainLineEnds = withPlainLineEnds;
function whyMissing(text, run, where) {
    const wanted = `"${(0, text_1.clip)(text, 80)}"`;
    const inTime = run.inTime(where);
    if (run.listener.historyOf(where.uart).includes(text))
        return `${wanted} came early, before its turn, and did not appear again ${inTime}.`;
    if (run.typist.sentText.includes(text))
        return `${wanted} did not appear ${inTime}; an echo does not count.`;
    return `${wanted} did not appear ${inTime}.`;
}
function expectText(text, where, counts = (_run) => true) {
    return {
        words: `expect ${(0, step_1.quoted)(text)}`,
        when: `before it printed "${(0, text_1.clip)(text, 80)}"`,
        looks: text.trim() !== '',
        async perform(run) {
            let window = '';
            const hasAppeared = await run.untilPrinted((heard) => {
                if (!(0, listener_1.isOutputOf)(where.uart, heard) || !counts(run))
                    return false;
                window = (0, terminal_1.withPiece)(window.slice(-text.length - ERASABLE_LENGTH), heard);
                const at = window.indexOf(text);
                if (at >= 0)
                    run.putBack(heard, window.length - at - text.length);
                return at >= 0;
            }, run.deadline(where));
            if (!hasAppeared)
                throw run.miss({ verdict: 'timeout', problem: whyMissing(text, run, where), awaited: text });
            run.checkNotEarly(where, `"${(0, text_1.clip)(text, 80)}" appeared`);
        },
    };
}
exports.expect = {
    key: 'expect',
    options: step_1.WHERE_KEYS,
    read(value, step) {
        const text = (0, exports.withPlainLineEnds)(value.text());
        const problem = whyUnprintable(text);
        const where = (0, step_1.readWhere)(step);
        return problem ? value.refuse(problem) : (0, step_1.onUart)(where.uart, expectText(text, where));
    },
};
