"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SignalTrace = void 0;
exports.formatVcd = formatVcd;
const CHANGES_KEPT = 50_000;
class SignalTrace {
    signals = new Map();
    note(time, name, value) {
        const changes = this.signals.get(name) ?? [];
        if (changes.at(-1)?.[1] === value)
            return;
        if (changes.push([time, value]) === 1)
            this.signals.set(name, changes);
        if (changes.length === 2 * CHANGES_KEPT)
            changes.splice(0, CHANGES_KEPT);
    }
    get changes() {
        return Object.fromEntries([...this.signals].map(([name, changes]) => [name, changes.slice(-CHANGES_KEPT)]));
    }
}
exports.SignalTrace = SignalTrace;
const isLevel = (value) => value === 0 || value === 1 || value === 'open';
function formatVcd(changes, end) {
    const signals = Object.entries(changes).map(([name, list], index) => ({
        name,
        list,
        code: `s${index}`,
        isWire: !name.endsWith('.duty') && list.every(([, value]) => isLevel(value)),
    }));
    const entries = signals.flatMap(({ list, code, isWire }) => list.map(([time, value]) => ({
        time,
        text: isWire ? `${value === 'open' ? 'z' : value}${code}` : `r${value} ${code}`,
    })));
    entries.sort((a, b) => a.time - b.time);
    return [
        '$timescale 1us $end',
        '$scope module board $end',
        ...signals.map(({ name, code, isWire }) => `$var ${isWire ? 'wire 1' : 'real 64'} ${code} ${name} $end`),
        '$upscope $end',
        '$enddefinitions $end',
        ...entries.map(({ time, text }, index) => entries[index - 1]?.time === time ? text : `#${time}\n${text}`),
        ...(entries.at(-1)?.time === end ? [] : [`#${end}`]),
        '',
    ].join('\n');
}
