// The end of a simulated run, as one line of blocks for each signal that changed or is on.
import { dirname, join } from 'node:path';
import { tryParseJson } from '../formats/json/value';
import type { SignalChanges } from '../formats/simulation/trace';
import { toSeconds } from '../formats/text/duration';
import { printable } from '../formats/text/text';
import { readOrEmpty } from '../system/files';
import { columns } from './style';

const WIDTH = 60;
const MAX_TRACKS = 8;
/** The picture begins at most this many changes before the end, so that single pulses show. */
const SHOWN_CHANGES = 16;
const LEVELS = '▁▂▃▄▅▆▇█';
const [OPEN, BUSY] = ['·', '▒'];

function track(changes: SignalChanges[string], from: number, to: number): string {
  const numbers = changes.map(([, value]) => value).filter((value) => typeof value === 'number');
  const [low, high] = [Math.min(0, ...numbers), Math.max(1, ...numbers)];
  const timeOf = (column: number): number => from + ((to - from) * column) / WIDTH;
  const cells = Array.from({ length: WIDTH }, (_, column) => {
    const reached = changes.filter(([time]) => time <= timeOf(column + 1));
    const value = reached.at(-1)?.[1];
    if (reached.filter(([time]) => time > timeOf(column)).length > 1) return BUSY;
    return typeof value === 'number' ? LEVELS[Math.round((7 * (value - low)) / (high - low))] : OPEN;
  });
  return cells.join('');
}

/** `vcd` is a result's field. The same signals lie beside it as JSON. */
export function pinTracks(vcd: string): string[] {
  const pins = tryParseJson(readOrEmpty(join(dirname(vcd), 'pins.json')));
  const { end_us: end = 0, signals = {} } = (pins ?? {}) as { end_us?: number; signals?: SignalChanges };
  const lastChange = ([, changes]: [string, SignalChanges[string]]): number => changes.at(-1)?.[0] ?? 0;
  const shown = Object.entries(signals)
    .filter((signal) => lastChange(signal) > 0 || Number(signal[1].at(-1)?.[1]) > 0)
    .sort((a, b) => lastChange(b) - lastChange(a))
    .slice(0, MAX_TRACKS);
  if (shown.length === 0) return [];
  const from = Math.max(...shown.map(([, changes]) => changes.at(-SHOWN_CHANGES)?.[0] ?? 0));
  const [first, last] = [from, end].map((time) => `${toSeconds(time / 1000)} s`) as [string, string];
  return columns([
    ...shown.map(([name, changes]) => [printable(name), track(changes, from, end)]),
    ['', first.padEnd(WIDTH - last.length) + last],
  ]);
}
