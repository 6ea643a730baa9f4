// The names and values of a board's inputs and outputs, as steps give them.
import type { SignalValue } from '../formats/simulation/models/model';
import { clip } from '../formats/text/text';
import type { Setting } from '../system/yaml-file';
import { readHex } from './kinds/hex';
import { readDuration } from './step';

export type Signals = Record<string, SignalValue>;

const MAX_SIGNALS = 32;
const MAX_REGISTER_BYTES = 64;
const WORDS: Record<string, SignalValue> = { true: 1, on: 1, false: 0, off: 0, open: 'open' };

export const isRegister = (name: string): boolean => /\.0x[0-9a-f]+$/i.test(name);

export function readName(setting: Setting, name = setting.text()): string {
  if (/^[a-z][\w.-]{0,79}$/i.test(name)) return name;
  return setting.refuse(`must be a name from the devicetree, such as sw0 or adc.0, not "${clip(name, 40)}"`);
}

/** True is 1, a period is in milliseconds, and a register's bytes are in hex. */
export function readValue(setting: Setting, name: string): SignalValue {
  if (name.endsWith('.period')) return readDuration(setting);
  if (isRegister(name)) {
    const bytes = Buffer.from(readHex(setting), 'latin1');
    if (bytes.length > MAX_REGISTER_BYTES) setting.refuse(`has over ${MAX_REGISTER_BYTES} bytes. Split it`);
    return bytes.toString('hex');
  }
  const word = setting.text().toLowerCase();
  return Object.hasOwn(WORDS, word) ? (WORDS[word] ?? 0) : setting.number();
}

export function readSignals<T>(
  setting: Setting,
  read: (value: Setting, name: string) => T,
): Record<string, T> {
  const entries = setting.entries();
  if (entries.length === 0) setting.refuse('needs a name and its value, such as { led0: true }');
  if (entries.length > MAX_SIGNALS) setting.refuse(`has over ${MAX_SIGNALS} names. Split it`);
  return Object.fromEntries(entries.map(([name, value]) => [readName(value, name), read(value, name)]));
}

export function describeSignals(signals: Record<string, SignalValue | number[] | undefined>): string {
  const words = Object.entries(signals).map(([name, value]) => {
    const shown = Array.isArray(value) ? value.join('..') : (value ?? 'unknown');
    return `${name}=${shown}${name.endsWith('.period') ? 'ms' : ''}`;
  });
  return clip(words.join(' '), 200);
}
