// Causes of a timeout that the console and the source show.
import { nearestLine } from '../../../formats/text/nearest';
import { clip } from '../../../formats/text/text';
import { at, factsOf, type SourcePrinter, type TimeoutCheck } from './snapshot';

const DROPPED = /--- (\d+) messages dropped ---/g;
const LOG_LEVELS: Record<string, number> = { LOG_ERR: 1, LOG_WRN: 2, LOG_INF: 3, LOG_DBG: 4 };
/** What Zephyr's C libraries print for a format that they were built without. "50% full" is none. */
const UNSUPPORTED_FORMATS: [RegExp, string][] = [
  [/\*float\*|(?<!\d)%[-+#\d.]*l?[efg]/, 'The build cannot print a float; set CONFIG_CBPRINTF_FP_SUPPORT=y.'],
  [
    /(?<!\d)%[-+#\d.]*(?:ll|j)[diux]/,
    'The build cannot print 64-bit numbers; set CONFIG_CBPRINTF_FULL_INTEGRAL=y.',
  ],
];
const withoutNumbers = (text: string): string => text.replace(/-?\d+(?:\.\d+)?/g, '0');
/** Each makes two texts equal if they differ in nothing else. */
const DIFFERENCES: [string, (text: string) => string][] = [
  ['upper and lower case', (text) => text.toLowerCase()],
  ['spaces', (text) => text.replace(/\s/g, '')],
  ['numbers', withoutNumbers],
];
const SHOWN_LENGTH = 160;

export const droppedMessages: TimeoutCheck = ({ console }) => {
  const dropped = [...console.matchAll(DROPPED)].reduce((sum, [, count]) => sum + Number(count), 0);
  if (dropped === 0) return undefined;
  const sentence = `The log dropped ${dropped} messages; raise CONFIG_LOG_BUFFER_SIZE, or set CONFIG_LOG_MODE_IMMEDIATE=y.`;
  return { kind: 'log_dropped', sentence, dropped };
};

function isHidden({ call, logLevel }: SourcePrinter): boolean {
  const level = LOG_LEVELS[call];
  // Minimal logging keeps no record of a module's level.
  return level !== undefined && (logLevel === undefined ? call === 'LOG_DBG' : logLevel < level);
}

export const hiddenByLevel: TimeoutCheck = ({ printers }) => {
  const hidden = printers.some(({ isInImage }) => isInImage) ? undefined : printers.find(isHidden);
  if (!hidden) return undefined;
  const { call, module = 'its module', logLevel } = hidden;
  const cure =
    logLevel === 0
      ? `set CONFIG_LOG=y, and give ${module} a level`
      : `raise the level of ${module} to ${call.replace('LOG', 'LOG_LEVEL')}`;
  return {
    kind: 'log_level',
    sentence: `The log level hides the ${call}${at(hidden)}; ${cure}.`,
    module: hidden.module,
    ...factsOf(hidden),
  };
};

export const removedPrinter: TimeoutCheck = ({ printers }) => {
  const [removed] = printers;
  if (!removed || printers.some((printer) => printer.isInImage || isHidden(printer))) return undefined;
  const sentence = `The ${removed.call}${at(removed)} is not in the image: an option leaves it out, or no path leads to it.`;
  return { kind: 'not_in_image', sentence, ...factsOf(removed) };
};

export const unsupportedFormat: TimeoutCheck = ({ console, awaited, printers }) => {
  for (const [pattern, cause] of UNSUPPORTED_FORMATS) {
    const lines = console.split('\n').filter((line) => pattern.test(line));
    const blanked = lines.map((line) => withoutNumbers(line.split(pattern).join('0')));
    const nearest =
      awaited && lines[blanked.indexOf(nearestLine(withoutNumbers(awaited), blanked, 0.3) ?? '')];
    if (!nearest) continue;
    const printed = clip(nearest.trim(), SHOWN_LENGTH);
    const printer = printers.find(({ isInImage, format }) => isInImage && pattern.test(format));
    return {
      kind: 'format',
      sentence: `The console has "${printed}"${printer ? `, from the ${printer.call}${at(printer)}` : ''}. ${cause}`,
      printed,
      ...factsOf(printer),
    };
  }
  return undefined;
};

export const similarLine: TimeoutCheck = (snapshot) => {
  const { console, awaited } = snapshot;
  if (!awaited || console.includes(awaited) || unsupportedFormat(snapshot)) return undefined;
  const lines = console.split('\n');
  const isAlike = (line: string, same: (text: string) => string): boolean =>
    same(line).includes(same(awaited));
  const [difference, same] = DIFFERENCES.find(([, same]) => lines.some((line) => isAlike(line, same))) ?? [];
  const nearest = same ? lines.findLast((line) => isAlike(line, same)) : nearestLine(awaited, lines, 0.3);
  if (!nearest) return undefined;
  const printed = clip(nearest.trim(), SHOWN_LENGTH);
  return {
    kind: 'similar_line',
    sentence: `The nearest line is "${printed}"${difference ? `, which differs in ${difference}` : ''}.`,
    printed,
  };
};
