import { isObject, type JsonObject, objectsOf } from '../formats/json/value';
import { printable } from '../formats/text/text';
import { isMemory, memoryCell, memoryLines } from './memory-bars';
import { pinTracks } from './pin-tracks';
import { columns, indent, type Paint } from './style';
import { stopLines, valueLines } from './values';

const MAX_TABLE_WIDTH = 160;

function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isObject(value)
    ? Object.keys(value).length === 0
    : value === undefined || value === null || value === '';
}

function cell(value: unknown): string {
  if (isEmpty(value)) return '-';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(cell).join(', ');
  if (!isObject(value)) return printable(value);
  return Object.entries(value)
    .map(([name, field]) => `${printable(name)}=${cell(field)}`)
    .join(' ');
}

/** `file:line:column`, which editors and terminals can open. */
const placeOf = ({ file, line, column }: JsonObject): string =>
  printable([file, line, column].filter(Boolean).join(':'));

function joinPlace(record: JsonObject): JsonObject {
  if (typeof record.file !== 'string') return record;
  const { line: _line, column: _column, ...rest } = record;
  return { ...rest, file: placeOf(record) };
}

function diagnosticLines(diagnostic: JsonObject, paint: Paint): string[] {
  const { severity, message, hint, origin } = diagnostic;
  const place = placeOf(diagnostic);
  const level = paint(severity === 'error' ? 'red' : 'yellow', `${printable(severity)}:`);
  return [
    `${place ? `${paint('bold', `${place}:`)} ` : ''}${level} ${printable(message)}`,
    ...(hint ? [`  ${paint('green', 'hint:')} ${printable(hint)}`] : []),
    ...(origin ? [paint('dim', `  reported at ${printable(origin)}`)] : []),
  ];
}

const verdict = (ok: unknown, paint: Paint): string => (ok ? paint('green', 'ok  ') : paint('red', 'FAIL'));

function checkLines(checks: JsonObject[], paint: Paint): string[] {
  const rows = columns(checks.map(({ name, detail }) => [cell(name), cell(detail)]));
  return checks.flatMap(({ ok, fix, output }, index) => [
    `${verdict(ok, paint)}  ${rows[index]}`,
    ...(ok ? [] : [`      ${paint('yellow', 'fix:')} ${cell(fix)}`]),
    ...(output ? String(output).trimEnd().split('\n') : []).map((line) => `      | ${printable(line)}`),
  ]);
}

/** A table where it fits, else one block for each record. */
function recordLines(records: JsonObject[], paint: Paint): string[] {
  const rows = records.map(joinPlace);
  const names = [...new Set(rows.flatMap((row) => Object.keys(row).filter((name) => !isEmpty(row[name]))))];
  const [header = '', ...body] = columns([
    names.map((name) => printable(name).toUpperCase()),
    ...rows.map((row) => names.map((name) => cell(row[name]))),
  ]);
  if (body.every((line) => line.length <= MAX_TABLE_WIDTH && !line.includes('\n')))
    return [paint('dim', header), ...body];
  return rows.flatMap((row, index) => [...(index > 0 ? [''] : []), ...fieldLines(row, paint)]);
}

const isThread = (value: unknown): value is JsonObject => isObject(value) && 'stack_used' in value;

function stackCell({ stack_used: used, stack_size: size }: JsonObject): string | undefined {
  if (typeof used !== 'number' || typeof size !== 'number') return undefined;
  return `${used}/${size} ${Math.round((100 * used) / size)}%`;
}

function waitCell({ waits_in, on, held_by }: JsonObject): string {
  return `${waits_in ?? ''}${on ? `(${on})` : ''}${held_by ? ` held by ${held_by}` : ''}`;
}

function placeCell({ own_frame, frames }: JsonObject): string | undefined {
  const frame: unknown = own_frame ?? (Array.isArray(frames) ? frames[0] : undefined);
  if (!isObject(frame)) return undefined;
  return `${frame.function ?? frame.address}${own_frame ? ` ${frame.file}:${frame.line}` : ''}`;
}

/** A thread of station_threads, short enough for one line of a table. Every cell is filled, so that the columns keep their order. */
function threadRow(thread: JsonObject): JsonObject {
  const { name, state, priority } = thread;
  const cells = {
    stack: stackCell(thread) ?? '-',
    waits: waitCell(thread) || '-',
    at: placeCell(thread) ?? '-',
  };
  return { name, state, prio: priority ?? '-', ...cells };
}

/** A line for each board, and then why each failed one did. */
function matrixLines(builds: JsonObject[], paint: Paint): string[] {
  const rows = columns(
    builds.map(({ board, build_id, memory }) => [
      cell(board),
      cell(build_id),
      isMemory('memory', memory) ? memoryCell(memory) : '',
    ]),
  );
  const causes = builds
    .filter(({ success }) => !success)
    .flatMap(({ board, diagnostic, error }) => [
      '',
      `${cell(board)}:`,
      ...indent(isObject(diagnostic) ? diagnosticLines(diagnostic, paint) : [cell(error)]),
    ]);
  return [...builds.map(({ success }, index) => `${verdict(success, paint)}  ${rows[index]}`), ...causes];
}

/** Undefined for a value that fits behind its name. */
function blockLines(name: string, value: unknown, paint: Paint): string[] | undefined {
  if (isObject(value) && ['values', 'locals'].includes(name)) return valueLines(value);
  if (isObject(value)) return fieldLines(joinPlace(value), paint);
  if (typeof value === 'string')
    return value.includes('\n') ? printable(value).trimEnd().split('\n') : undefined;
  if (!Array.isArray(value)) return undefined;
  if (isMemory(name, value)) return memoryLines(value, paint);
  if (name === 'stops' && value.every(isObject))
    return value.flatMap((stop) => stopLines(stop, paint, (rest) => fieldLines(rest, paint)));
  if (name === 'checks' && value.every(isObject)) return checkLines(value, paint);
  if (name === 'builds' && value.every(isObject)) return matrixLines(value, paint);
  if (name === 'threads' && value.every(isThread)) return recordLines(value.map(threadRow), paint);
  if (value.every(isObject)) return recordLines(value, paint);
  if (['inputs', 'outputs'].includes(name)) return undefined;
  return cell(value).length > 70 ? value.map(cell) : undefined;
}

function fieldLines(record: JsonObject, paint: Paint): string[] {
  return Object.entries(record)
    .filter(([, value]) => !isEmpty(value))
    .flatMap(([name, value]) => {
      const block = blockLines(name, value, paint);
      const label = paint('dim', `${printable(name)}:`);
      return block ? [label, ...indent(block)] : [`${label} ${cell(value)}`];
    });
}

/** A result for a person. The error itself is left to the caller, for stderr. */
export function renderResult(result: JsonObject, paint: Paint): string[] {
  const { success, code, error: _error, diagnostics, data, ...rest } = result;
  const fields = { ...(isObject(data) ? data : { data }), ...rest };
  const found = objectsOf(diagnostics);
  // Once a job has ended, its last lines matter only when nothing else explains a failure.
  if (rest.build_id && rest.status !== 'running') {
    Object.assign(
      fields,
      { progress: undefined, kind: undefined },
      (success || found.length > 0 || code === 'BUDGET_EXCEEDED') && { output: undefined },
    );
  }
  if (rest.failed_step && typeof rest.vcd === 'string')
    Object.assign(fields, { pins: pinTracks(rest.vcd).join('\n') });
  const shown = Object.entries(fields).filter(([, value]) => !isEmpty(value));
  const [name = '', only] = shown.length === 1 ? (shown[0] ?? []) : [];
  const lines =
    name === 'message' ? [printable(only)] : (blockLines(name, only, paint) ?? fieldLines(fields, paint));
  return [...lines, ...found.flatMap((diagnostic) => diagnosticLines(diagnostic, paint))];
}
