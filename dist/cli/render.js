"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.renderResult = renderResult;
const value_1 = require("../formats/json/value");
const text_1 = require("../formats/text/text");
const memory_bars_1 = require("./memory-bars");
const pin_tracks_1 = require("./pin-tracks");
const style_1 = require("./style");
const values_1 = require("./values");
const MAX_TABLE_WIDTH = 160;
function isEmpty(value) {
    if (Array.isArray(value))
        return value.length === 0;
    return (0, value_1.isObject)(value)
        ? Object.keys(value).length === 0
        : value === undefined || value === null || value === '';
}
function cell(value) {
    if (isEmpty(value))
        return '-';
    if (typeof value === 'boolean')
        return value ? 'yes' : 'no';
    if (Array.isArray(value))
        return value.map(cell).join(', ');
    if (!(0, value_1.isObject)(value))
        return (0, text_1.printable)(value);
    return Object.entries(value)
        .map(([name, field]) => `${(0, text_1.printable)(name)}=${cell(field)}`)
        .join(' ');
}
const placeOf = ({ file, line, column }) => (0, text_1.printable)([file, line, column].filter(Boolean).join(':'));
function joinPlace(record) {
    if (typeof record.file !== 'string')
        return record;
    const { line: _line, column: _column, ...rest } = record;
    return { ...rest, file: placeOf(record) };
}
function diagnosticLines(diagnostic, paint) {
    const { severity, message, hint, origin } = diagnostic;
    const place = placeOf(diagnostic);
    const level = paint(severity === 'error' ? 'red' : 'yellow', `${(0, text_1.printable)(severity)}:`);
    return [
        `${place ? `${paint('bold', `${place}:`)} ` : ''}${level} ${(0, text_1.printable)(message)}`,
        ...(hint ? [`  ${paint('green', 'hint:')} ${(0, text_1.printable)(hint)}`] : []),
        ...(origin ? [paint('dim', `  reported at ${(0, text_1.printable)(origin)}`)] : []),
    ];
}
const verdict = (ok, paint) => (ok ? paint('green', 'ok  ') : paint('red', 'FAIL'));
function checkLines(checks, paint) {
    const rows = (0, style_1.columns)(checks.map(({ name, detail }) => [cell(name), cell(detail)]));
    return checks.flatMap(({ ok, fix, output }, index) => [
        `${verdict(ok, paint)}  ${rows[index]}`,
        ...(ok ? [] : [`      ${paint('yellow', 'fix:')} ${cell(fix)}`]),
        ...(output ? String(output).trimEnd().split('\n') : []).map((line) => `      | ${(0, text_1.printable)(line)}`),
    ]);
}
function recordLines(records, paint) {
    const rows = records.map(joinPlace);
    const names = [...new Set(rows.flatMap((row) => Object.keys(row).filter((name) => !isEmpty(row[name]))))];
    const [header = '', ...body] = (0, style_1.columns)([
        names.map((name) => (0, text_1.printable)(name).toUpperCase()),
        ...rows.map((row) => names.map((name) => cell(row[name]))),
    ]);
    if (body.every((line) => line.length <= MAX_TABLE_WIDTH && !line.includes('\n')))
        return [paint('dim', header), ...body];
    return rows.flatMap((row, index) => [...(index > 0 ? [''] : []), ...fieldLines(row, paint)]);
}
const isThread = (value) => (0, value_1.isObject)(value) && 'stack_used' in value;
function stackCell({ stack_used: used, stack_size: size }) {
    if (typeof used !== 'number' || typeof size !== 'number')
        return undefined;
    return `${used}/${size} ${Math.round((100 * used) / size)}%`;
}
function waitCell({ waits_in, on, held_by }) {
    return `${waits_in ?? ''}${on ? `(${on})` : ''}${held_by ? ` held by ${held_by}` : ''}`;
}
function placeCell({ own_frame, frames }) {
    const frame = own_frame ?? (Array.isArray(frames) ? frames[0] : undefined);
    if (!(0, value_1.isObject)(frame))
        return undefined;
    return `${frame.function ?? frame.address}${own_frame ? ` ${frame.file}:${frame.line}` : ''}`;
}
function threadRow(thread) {
    const { name, state, priority } = thread;
    const cells = {
        stack: stackCell(thread) ?? '-',
        waits: waitCell(thread) || '-',
        at: placeCell(thread) ?? '-',
    };
    return { name, state, prio: priority ?? '-', ...cells };
}
function matrixLines(builds, paint) {
    const rows = (0, style_1.columns)(builds.map(({ board, build_id, memory }) => [
        cell(board),
        cell(build_id),
        (0, memory_bars_1.isMemory)('memory', memory) ? (0, memory_bars_1.memoryCell)(memory) : '',
    ]));
    const causes = builds
        .filter(({ success }) => !success)
        .flatMap(({ board, diagnostic, error }) => [
        '',
        `${cell(board)}:`,
        ...(0, style_1.indent)((0, value_1.isObject)(diagnostic) ? diagnosticLines(diagnostic, paint) : [cell(error)]),
    ]);
    return [...builds.map(({ success }, index) => `${verdict(success, paint)}  ${rows[index]}`), ...causes];
}
function blockLines(name, value, paint) {
    if ((0, value_1.isObject)(value) && ['values', 'locals'].includes(name))
        return (0, values_1.valueLines)(value);
    if ((0, value_1.isObject)(value))
        return fieldLines(joinPlace(value), paint);
    if (typeof value === 'string')
        return value.includes('\n') ? (0, text_1.printable)(value).trimEnd().split('\n') : undefined;
    if (!Array.isArray(value))
        return undefined;
    if ((0, memory_bars_1.isMemory)(name, value))
        return (0, memory_bars_1.memoryLines)(value, paint);
    if (name === 'stops' && value.every(value_1.isObject))
        return value.flatMap((stop) => (0, values_1.stopLines)(stop, paint, (rest) => fieldLines(rest, paint)));
    if (name === 'checks' && value.every(value_1.isObject))
        return checkLines(value, paint);
    if (name === 'builds' && value.every(value_1.isObject))
        return matrixLines(value, paint);
    if (name === 'threads' && value.every(isThread))
        return recordLines(value.map(threadRow), paint);
    if (value.every(value_1.isObject))
        return recordLines(value, paint);
    if (['inputs', 'outputs'].includes(name))
        return undefined;
    return cell(value).length > 70 ? value.map(cell) : undefined;
}
function fieldLines(record, paint) {
    return Object.entries(record)
        .filter(([, value]) => !isEmpty(value))
        .flatMap(([name, value]) => {
        const block = blockLines(name, value, paint);
        const label = paint('dim', `${(0, text_1.printable)(name)}:`);
        return block ? [label, ...(0, style_1.indent)(block)] : [`${label} ${cell(value)}`];
    });
}
function renderResult(result, paint) {
    const { success, code, error: _error, diagnostics, data, ...rest } = result;
    const fields = { ...((0, value_1.isObject)(data) ? data : { data }), ...rest };
    const found = (0, value_1.objectsOf)(diagnostics);
    if (rest.build_id && rest.status !== 'running') {
        Object.assign(fields, { progress: undefined, kind: undefined }, (success || found.length > 0 || code === 'BUDGET_EXCEEDED') && { output: undefined });
    }
    if (rest.failed_step && typeof rest.vcd === 'string')
        Object.assign(fields, { pins: (0, pin_tracks_1.pinTracks)(rest.vcd).join('\n') });
    const shown = Object.entries(fields).filter(([, value]) => !isEmpty(value));
    const [name = '', only] = shown.length === 1 ? (shown[0] ?? []) : [];
    const lines = name === 'message' ? [(0, text_1.printable)(only)] : (blockLines(name, only, paint) ?? fieldLines(fields, paint));
    return [...lines, ...found.flatMap((diagnostic) => diagnosticLines(diagnostic, paint))];
}
