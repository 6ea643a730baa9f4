"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.consoleHarness = consoleHarness;
exports.shellHarness = shellHarness;
const text_1 = require("../formats/text/text");
const failure_1 = require("../system/failure");
const pattern_1 = require("../system/pattern");
const match_1 = require("./kinds/match");
const send_1 = require("./kinds/send");
function readPythonPattern(setting, isAnchored = false) {
    const [, flags = '', body = ''] = /^(?:\(\?([is]+)\))?(.*)$/s.exec(setting.text()) ?? [];
    const source = body.replace(/\(\?P<|\(\?P=(\w+)\)|\{,(?=\d+\})|\\./gs, (found, name) => {
        if (name)
            return `\\k<${name}>`;
        return { '(?P<': '(?<', '{,': '{0,', '\\A': '^', '\\Z': '$' }[found] ?? found;
    });
    try {
        return new RegExp(isAnchored ? `^(?:${source})` : source, flags);
    }
    catch (error) {
        return setting.refuse(`is a pattern that only Python reads (${(0, text_1.clip)((0, failure_1.errorMessage)(error), 100)})`);
    }
}
const matchInAnyOrder = (patterns) => ({
    words: `match ${patterns.length} patterns in any order`,
    when: 'before every pattern had matched a line',
    looks: true,
    async perform(run) {
        let missing = patterns;
        const isLast = (line) => {
            missing = missing.filter((pattern) => !(0, pattern_1.execWithLimit)(pattern, line.trimEnd()));
            return missing.length === 0;
        };
        if (await run.until((0, match_1.byLine)(isLast), run.deadline({})))
            return;
        const problem = `No line matched ${missing.map(match_1.withSlashes)[0]} ${run.inTime({})}.`;
        throw run.miss({ verdict: 'timeout', problem });
    },
});
function consoleHarness(config) {
    const patterns = config
        .get('regex')
        .items()
        .map((item) => readPythonPattern(item));
    if (patterns.length === 0)
        config.get('regex').refuse('needs at least one pattern');
    if (config.get('type').choice(['one_line', 'multi_line']) === 'one_line')
        patterns.length = 1;
    return config.get('ordered').flag(true)
        ? patterns.map((pattern) => (0, match_1.matchLine)(pattern))
        : [matchInAnyOrder(patterns)];
}
function shellHarness(commands) {
    if (commands.items().length === 0)
        commands.refuse('has no commands');
    return commands.items().flatMap((entry) => {
        const expected = entry.get('expected').optional;
        const answer = expected?.text() ? [(0, match_1.matchLine)(readPythonPattern(expected, true))] : [];
        return [(0, send_1.sendLine)(entry.get('command').text().trimEnd()), ...answer];
    });
}
