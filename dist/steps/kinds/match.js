"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.match = exports.withSlashes = void 0;
exports.byLine = byLine;
exports.matchLine = matchLine;
const terminal_1 = require("../../formats/console/terminal");
const nearest_1 = require("../../formats/text/nearest");
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const pattern_1 = require("../../system/pattern");
const listener_1 = require("../listener");
const step_1 = require("../step");
const expect_1 = require("./expect");
const LINE_LENGTH = 8192;
const CAPTURE_LENGTH = 200;
const NUMBER = /^(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|0x[0-9a-f]+)$/i;
function byLine(isMet, uart) {
    let line = '';
    return (heard) => {
        if ((0, listener_1.isOutputOf)(uart, heard))
            line = (0, terminal_1.withPiece)(line, heard).slice(-LINE_LENGTH);
        if (!line.endsWith('\n') && !(heard?.kind === 'exit' && line !== ''))
            return false;
        const whole = line.replace(/\n$/, '');
        line = '';
        return isMet(whole);
    };
}
function toCapture(text) {
    const value = Number(text);
    return NUMBER.test(text) && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : (0, text_1.clip)(text, CAPTURE_LENGTH);
}
function capture(run, groups, ranges, line) {
    const captured = Object.fromEntries(Object.entries(groups).flatMap(([name, text]) => (text === undefined ? [] : [[name, toCapture(text)]])));
    Object.assign(run.record.captures, captured);
    for (const [name, [low, high]] of Object.entries(ranges)) {
        const value = captured[name];
        if (typeof value === 'number' && value >= low && value <= high)
            continue;
        const problem = `${name} is ${JSON.stringify(value) ?? 'missing'}, and must be a number from ${low} to ${high}.`;
        throw run.miss({ verdict: 'failed', problem, seen: (0, text_1.clip)(line, CAPTURE_LENGTH) });
    }
}
const withSlashes = ({ source }) => `/${(0, text_1.clip)(source, 80)}/`;
exports.withSlashes = withSlashes;
function whyNoLine(run, pattern, where) {
    const problem = `No line matched ${(0, exports.withSlashes)(pattern)} ${run.inTime(where)}.`;
    const lines = run.listener.historyOf(where.uart).split('\n').slice(-1000);
    const at = lines.findIndex((line) => (0, pattern_1.execWithLimit)(pattern, line));
    if (at < 0)
        return problem;
    return at === lines.length - 1
        ? `${problem} The last line would, but it has not ended; use expect for a prompt.`
        : `${problem} One came early, before its turn.`;
}
function matchLine(pattern, where = {}, ranges = {}) {
    const shown = (0, exports.withSlashes)(pattern);
    return {
        words: `match ${shown}`,
        when: `before a line matched ${shown}`,
        looks: !(0, pattern_1.execWithLimit)(pattern, '') && !(0, pattern_1.execWithLimit)(pattern, ' '),
        async perform(run) {
            let isInWord = !run.followsLook && /(?:[\w-]|\d\.)$/.test(run.listener.historyOf(where.uart).slice(-2));
            const matches = (rest) => {
                const line = isInWord ? rest.replace(/^[\w.]+/, '') : rest;
                isInWord = false;
                const found = (0, pattern_1.execWithLimit)(pattern, line) ?? (line.endsWith(' ') && (0, pattern_1.execWithLimit)(pattern, line.trimEnd()));
                if (found)
                    capture(run, found.groups ?? {}, ranges, line);
                return Boolean(found);
            };
            if (!(await run.untilPrinted(byLine(matches, where.uart), run.deadline(where))))
                throw run.miss({ verdict: 'timeout', problem: whyNoLine(run, pattern, where) });
            run.checkNotEarly(where, `A line matched ${shown}`);
        },
    };
}
function readPattern(value) {
    const source = value.text();
    const problem = (0, expect_1.whyUnprintable)(source);
    if (problem)
        value.refuse(problem);
    const required = source.replace(/\\[^nr]|\[(?:\\.|[^\]])*\]|\(.*\)|\\.[?*{]/g, '');
    if (source.includes('\n') || (/\\[nr]/.test(required) && !required.includes('|')))
        value.refuse(`is tried on one line at a time, so ${(0, step_1.quoted)(source)} can never match`);
    try {
        return new RegExp(source);
    }
    catch (error) {
        const advice = source.includes('(?P<') ? '. Write a named group as (?<name>…)' : '';
        return value.refuse(`is no JavaScript regular expression (${(0, text_1.clip)((0, failure_1.errorMessage)(error), 200)})${advice}`);
    }
}
function readRanges(setting, { source }) {
    const names = Object.keys(new RegExp(`|${source}`).exec('')?.groups ?? {});
    return Object.fromEntries(setting.entries().map(([name, range]) => {
        if (!names.includes(name))
            range.refuse(`is no named group of match. ${(0, nearest_1.suggest)(name, names)}`);
        return [name, (0, step_1.readBounds)(range, (bound) => bound.number(), '[1990, 2010]')];
    }));
}
exports.match = {
    key: 'match',
    options: ['range', ...step_1.WHERE_KEYS],
    read(value, step) {
        const pattern = readPattern(value);
        const where = (0, step_1.readWhere)(step);
        return (0, step_1.onUart)(where.uart, matchLine(pattern, where, readRanges(step.get('range'), pattern)));
    },
};
