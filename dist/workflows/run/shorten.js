"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.shortened = shortened;
const value_1 = require("../../formats/json/value");
const text_1 = require("../../formats/text/text");
const MAX_BYTES = 3600;
const CUTS = [
    { timeline: 3, callers: 4, threads: 12, console: Infinity },
    { timeline: 3, callers: 2, threads: 5, console: 800 },
    { timeline: 1, callers: 0, threads: 2, console: 300 },
];
function shortened(details, rest) {
    let kept = details;
    for (const cut of CUTS) {
        if ((0, value_1.jsonBytes)({ ...rest, ...kept }) <= MAX_BYTES)
            break;
        kept = {
            ...details,
            timeline: details.timeline.slice(-cut.timeline),
            callers: details.callers?.slice(0, cut.callers),
            threads: details.threads?.slice(0, cut.threads),
            console: (0, text_1.lastLines)(rest.console ?? '', cut.console),
        };
    }
    return kept;
}
