"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.reportSimulation = reportSimulation;
exports.describeWarnings = describeWarnings;
exports.describeRestart = describeRestart;
const node_fs_1 = require("node:fs");
const trace_1 = require("../../formats/simulation/trace");
const duration_1 = require("../../formats/text/duration");
const text_1 = require("../../formats/text/text");
const api_1 = require("../../stations/api");
const DRAWN_CHANGES = 2000;
const WRAP_MS = 2 ** 32;
function save(job, name, content) {
    (0, node_fs_1.writeFileSync)(job.file(name), content);
    return job.file(name);
}
const warning = (message, place) => ({
    severity: 'warning',
    kind: 'simulation',
    message,
    ...(place?.file && { file: place.file, line: place.line ?? undefined }),
});
function warningsOf(report, hasPassed) {
    const wrappedAt = (0, duration_1.toSeconds)(WRAP_MS - (report.uptimeMs - report.end / 1000));
    const wrap = `k_uptime_get_32() wrapped to 0 at ${wrappedAt} s of the run, and this line read it afterwards. Compare differences of times, or use k_uptime_get().`;
    return [
        ...(hasPassed ? [] : report.readsAfterWrap.map((place) => warning(wrap, place))),
        ...report.warnings.map(({ text, place }) => warning(text, place)),
    ];
}
function reportSimulation(job, report, { screenshots, lines, hasPassed }) {
    const { end, uptimeMs, signals, restarts, defaults } = report;
    const console = lines.map(([at, line]) => [Math.round(at * 1000), (0, text_1.clip)(line.trimEnd(), 100)]);
    const drawn = Object.entries(signals).map(([name, changes]) => [name, changes.slice(-DRAWN_CHANGES)]);
    save(job, 'pins.json', JSON.stringify({ end_us: end, signals: Object.fromEntries(drawn), console }));
    const pictures = screenshots.map((png, index) => save(job, `screenshot-${index + 1}.png`, Buffer.from(png, 'base64')));
    const ofDefaults = defaults.length > 0
        ? [
            warning(`The firmware read default values, which no step set: ${(0, text_1.clip)(defaults.join(', '), 300)}.`, undefined),
        ]
        : [];
    const ofBuild = job.reported.diagnostics?.filter(({ kind }) => kind !== 'simulation') ?? [];
    job.report({
        diagnostics: [...warningsOf(report, hasPassed), ...ofDefaults, ...ofBuild],
        uptime_s: (0, duration_1.toSeconds)(uptimeMs),
        vcd: save(job, 'pins.vcd', (0, trace_1.formatVcd)(signals, end)),
        screenshots: pictures.length > 0 ? pictures : undefined,
        restarts: restarts.length > 0 ? restarts : undefined,
    });
}
function describeWarnings(report) {
    const [first] = report ? warningsOf(report, false) : [];
    if (!first)
        return '';
    return ` Note${first.file ? ` ${first.file}:${first.line}` : ''}: ${first.message}`;
}
function describeRestart({ restarts }) {
    const restart = restarts.findLast(({ thread, threads }) => thread ?? threads) ?? restarts.at(-1);
    if (!restart)
        return '';
    const { at_s, watchdog, file, line, thread, threads = [] } = restart;
    const place = file ? ` at ${file}:${line}` : '';
    if (!watchdog)
        return `It rebooted itself at ${at_s} s${place}.`;
    const waiting = threads
        .filter(({ file }) => file && (0, api_1.isOwnCode)(file, { appDir: undefined, imagePath: file }))
        .slice(0, 3);
    const stands = thread
        ? [`${thread} ran${place}`]
        : waiting.map(({ thread, waits_in, file, line }) => `${thread} waited in ${waits_in} at ${file}:${line}`);
    return `The watchdog ${watchdog} restarted it at ${at_s} s${stands.length > 0 ? `, while thread ${stands.join(' and ')}` : ''}. See restarts.`;
}
