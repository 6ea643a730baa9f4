import { isObject, type JsonObject } from '../formats/json/value';
import { printable } from '../formats/text/text';
import { KiB } from '../system/limits';
import { columns, type Paint } from './style';

const WIDTH = 20;
const NEARLY_FULL = 0.9;

interface Use {
  image?: string;
  region: string;
  used: number;
  size: number | null;
  change?: number | null;
}

const isUse = (value: unknown): value is JsonObject & Use =>
  isObject(value) && typeof value.used === 'number';
export const isMemory = (name: string, value: unknown): value is Use[] =>
  name === 'memory' && Array.isArray(value) && value.every(isUse);

const nameOf = ({ image, region }: Use): string => printable(image ? `${image} ${region}` : region);

function bar(share: number, width: number): string {
  // A region in use never looks empty, and one with room never looks full.
  const filled = share >= 1 ? width : Math.min(Math.ceil(share * width), width - 1);
  return '█'.repeat(filled).padEnd(width, '░');
}

const percentage = (share: number): string => `${(100 * share).toFixed(1)}%`.padStart(6);

/** A line for each region. A host program has no fixed memory, and so no bars. */
export function memoryLines(memory: Use[], paint: Paint): string[] {
  const digits = Math.max(...memory.map(({ used }) => String(used).length));
  const rows = memory.map((use) => {
    const { used, size, change } = use;
    const bytes = `${String(used).padStart(digits)} B`;
    const changed = change ? `${change > 0 ? '+' : ''}${change} B` : '';
    if (!size) return [nameOf(use), bytes, changed];
    const total = size % KiB === 0 ? `${size / KiB} KiB` : `${size} B`;
    const drawn = paint(used / size < NEARLY_FULL ? 'green' : 'red', bar(used / size, WIDTH));
    return [nameOf(use), `${drawn} ${percentage(used / size)}`, `${bytes} of ${total}`, changed];
  });
  return columns(rows);
}

/** The default image's regions that are in use, for one cell of a table. */
export const memoryCell = (memory: Use[]): string =>
  memory
    .filter(({ image, used }) => used > 0 && image === memory[0]?.image)
    .map(
      ({ region, used, size }) =>
        `${printable(region)} ${size ? `${bar(used / size, WIDTH / 2)} ${percentage(used / size)}` : `${used} B`}`,
    )
    .join('  ');
