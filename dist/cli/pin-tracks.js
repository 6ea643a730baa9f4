"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.pinTracks = pinTracks;
const node_path_1 = require("node:path");
const value_1 = require("../formats/json/value");
const duration_1 = require("../formats/text/duration");
const text_1 = require("../formats/text/text");
const files_1 = require("../system/files");
const style_1 = require("./style");
const WIDTH = 60;
const MAX_TRACKS = 8;
const SHOWN_CHANGES = 16;
const LEVELS = '▁▂▃▄▅▆▇█';
const [OPEN, BUSY] = ['·', '▒'];
function track(changes, from, to) {
    const numbers = changes.map(([, value]) => value).filter((value) => typeof value === 'number');
    const [low, high] = [Math.min(0, ...numbers), Math.max(1, ...numbers)];
    const timeOf = (column) => from + ((to - from) * column) / WIDTH;
    const cells = Array.from({ length: WIDTH }, (_, column) => {
        const reached = changes.filter(([time]) => time <= timeOf(column + 1));
        const value = reached.at(-1)?.[1];
        if (reached.filter(([time]) => time > timeOf(column)).length > 1)
            return BUSY;
        return typeof value === 'number' ? LEVELS[Math.round((7 * (value - low)) / (high - low))] : OPEN;
    });
    return cells.join('');
}
function pinTracks(vcd) {
    const pins = (0, value_1.tryParseJson)((0, files_1.readOrEmpty)((0, node_path_1.join)((0, node_path_1.dirname)(vcd), 'pins.json')));
    const { end_us: end = 0, signals = {} } = (pins ?? {});
    const lastChange = ([, changes]) => changes.at(-1)?.[0] ?? 0;
    const shown = Object.entries(signals)
        .filter((signal) => lastChange(signal) > 0 || Number(signal[1].at(-1)?.[1]) > 0)
        .sort((a, b) => lastChange(b) - lastChange(a))
        .slice(0, MAX_TRACKS);
    if (shown.length === 0)
        return [];
    const from = Math.max(...shown.map(([, changes]) => changes.at(-SHOWN_CHANGES)?.[0] ?? 0));
    const [first, last] = [from, end].map((time) => `${(0, duration_1.toSeconds)(time / 1000)} s`);
    return (0, style_1.columns)([
        ...shown.map(([name, changes]) => [(0, text_1.printable)(name), track(changes, from, end)]),
        ['', first.padEnd(WIDTH - last.length) + last],
    ]);
}
