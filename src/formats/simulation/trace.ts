// How a run's signals changed, and the same as a Value Change Dump for GTKWave or PulseView.
import type { SignalValue } from './models/model';

/** Each signal's changes, as a time in microseconds and the new value. */
export type SignalChanges = Record<string, [number, SignalValue][]>;

const CHANGES_KEPT = 50_000;

export class SignalTrace {
  private readonly signals = new Map<string, SignalChanges[string]>();

  note(time: number, name: string, value: SignalValue): void {
    const changes = this.signals.get(name) ?? [];
    if (changes.at(-1)?.[1] === value) return;
    if (changes.push([time, value]) === 1) this.signals.set(name, changes);
    if (changes.length === 2 * CHANGES_KEPT) changes.splice(0, CHANGES_KEPT);
  }

  /** Of a signal that changed very often, only the latest changes. */
  get changes(): SignalChanges {
    return Object.fromEntries(
      [...this.signals].map(([name, changes]) => [name, changes.slice(-CHANGES_KEPT)]),
    );
  }
}

const isLevel = (value: SignalValue): boolean => value === 0 || value === 1 || value === 'open';

export function formatVcd(changes: SignalChanges, end: number): string {
  const signals = Object.entries(changes).map(([name, list], index) => ({
    name,
    list,
    code: `s${index}`,
    isWire: !name.endsWith('.duty') && list.every(([, value]) => isLevel(value)),
  }));
  const entries = signals.flatMap(({ list, code, isWire }) =>
    list.map(([time, value]) => ({
      time,
      text: isWire ? `${value === 'open' ? 'z' : value}${code}` : `r${value} ${code}`,
    })),
  );
  entries.sort((a, b) => a.time - b.time);
  return [
    '$timescale 1us $end',
    '$scope module board $end',
    ...signals.map(({ name, code, isWire }) => `$var ${isWire ? 'wire 1' : 'real 64'} ${code} ${name} $end`),
    '$upscope $end',
    '$enddefinitions $end',
    ...entries.map(({ time, text }, index) =>
      entries[index - 1]?.time === time ? text : `#${time}\n${text}`,
    ),
    ...(entries.at(-1)?.time === end ? [] : [`#${end}`]),
    '',
  ].join('\n');
}
