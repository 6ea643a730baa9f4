"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.similarLine = exports.unsupportedFormat = exports.removedPrinter = exports.hiddenByLevel = exports.droppedMessages = void 0;
const nearest_1 = require("../../../formats/text/nearest");
const text_1 = require("../../../formats/text/text");
const snapshot_1 = require("./snapshot");
const DROPPED = /--- (\d+) messages dropped ---/g;
const LOG_LEVELS = { LOG_ERR: 1, LOG_WRN: 2, LOG_INF: 3, LOG_DBG: 4 };
const UNSUPPORTED_FORMATS = [
    [/\*float\*|(?<!\d)%[-+#\d.]*l?[efg]/, 'The build cannot print a float; set CONFIG_CBPRINTF_FP_SUPPORT=y.'],
    [
        /(?<!\d)%[-+#\d.]*(?:ll|j)[diux]/,
        'The build cannot print 64-bit numbers; set CONFIG_CBPRINTF_FULL_INTEGRAL=y.',
    ],
];
const withoutNumbers = (text) => text.replace(/-?\d+(?:\.\d+)?/g, '0');
const DIFFERENCES = [
    ['upper and lower case', (text) => text.toLowerCase()],
    ['spaces', (text) => text.replace(/\s/g, '')],
    ['numbers', withoutNumbers],
];
const SHOWN_LENGTH = 160;
const droppedMessages = ({ console }) => {
    const dropped = [...console.matchAll(DROPPED)].reduce((sum, [, count]) => sum + Number(count), 0);
    if (dropped === 0)
        return undefined;
    const sentence = `The log dropped ${dropped} messages; raise CONFIG_LOG_BUFFER_SIZE, or set CONFIG_LOG_MODE_IMMEDIATE=y.`;
    return { kind: 'log_dropped', sentence, dropped };
};
exports.droppedMessages = droppedMessages;
function isHidden({ call, logLevel }) {
    const level = LOG_LEVELS[call];
    return level !== undefined && (logLevel === undefined ? call === 'LOG_DBG' : logLevel < level);
}
const hiddenByLevel = ({ printers }) => {
    const hidden = printers.some(({ isInImage }) => isInImage) ? undefined : printers.find(isHidden);
    if (!hidden)
        return undefined;
    const { call, module = 'its module', logLevel } = hidden;
    const cure = logLevel === 0
        ? `set CONFIG_LOG=y, and give ${module} a level`
        : `raise the level of ${module} to ${call.replace('LOG', 'LOG_LEVEL')}`;
    return {
        kind: 'log_level',
        sentence: `The log level hides the ${call}${(0, snapshot_1.at)(hidden)}; ${cure}.`,
        module: hidden.module,
        ...(0, snapshot_1.factsOf)(hidden),
    };
};
exports.hiddenByLevel = hiddenByLevel;
const removedPrinter = ({ printers }) => {
    const [removed] = printers;
    if (!removed || printers.some((printer) => printer.isInImage || isHidden(printer)))
        return undefined;
    const sentence = `The ${removed.call}${(0, snapshot_1.at)(removed)} is not in the image: an option leaves it out, or no path leads to it.`;
    return { kind: 'not_in_image', sentence, ...(0, snapshot_1.factsOf)(removed) };
};
exports.removedPrinter = removedPrinter;
const unsupportedFormat = ({ console, awaited, printers }) => {
    for (const [pattern, cause] of UNSUPPORTED_FORMATS) {
        const lines = console.split('\n').filter((line) => pattern.test(line));
        const blanked = lines.map((line) => withoutNumbers(line.split(pattern).join('0')));
        const nearest = awaited && lines[blanked.indexOf((0, nearest_1.nearestLine)(withoutNumbers(awaited), blanked, 0.3) ?? '')];
        if (!nearest)
            continue;
        const printed = (0, text_1.clip)(nearest.trim(), SHOWN_LENGTH);
        const printer = printers.find(({ isInImage, format }) => isInImage && pattern.test(format));
        return {
            kind: 'format',
            sentence: `The console has "${printed}"${printer ? `, from the ${printer.call}${(0, snapshot_1.at)(printer)}` : ''}. ${cause}`,
            printed,
            ...(0, snapshot_1.factsOf)(printer),
        };
    }
    return undefined;
};
exports.unsupportedFormat = unsupportedFormat;
const similarLine = (snapshot) => {
    const { console, awaited } = snapshot;
    if (!awaited || console.includes(awaited) || (0, exports.unsupportedFormat)(snapshot))
        return undefined;
    const lines = console.split('\n');
    const isAlike = (line, same) => same(line).includes(same(awaited));
    const [difference, same] = DIFFERENCES.find(([, same]) => lines.some((line) => isAlike(line, same))) ?? [];
    const nearest = same ? lines.findLast((line) => isAlike(line, same)) : (0, nearest_1.nearestLine)(awaited, lines, 0.3);
    if (!nearest)
        return undefined;
    const printed = (0, text_1.clip)(nearest.trim(), SHOWN_LENGTH);
    return {
        kind: 'similar_line',
        sentence: `The nearest line is "${printed}"${difference ? `, which differs in ${difference}` : ''}.`,
        printed,
    };
};
exports.similarLine = similarLine;
