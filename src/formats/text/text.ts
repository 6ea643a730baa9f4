/** Shortens text to `length` characters, marking the cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The last whole lines that fit in `length` characters. */
export function lastLines(text: string, length: number): string {
  if (text.length <= length) return text;
  const end = text.slice(-length);
  const firstBreak = end.indexOf('\n');
  return firstBreak >= 0 && firstBreak < length - 1 ? end.slice(firstBreak + 1) : end;
}

export function stripAnsi(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: escape sequences are what it removes
  return text.replace(/\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g, '');
}

/** The value as text without escape codes or control characters, so that it cannot steer a terminal. */
export const printable = (value: unknown): string => stripAnsi(String(value)).replace(/[^\P{Cc}\n\t]/gu, '');

/** UTF-8 without its BOM. A byte that does not fit becomes U+FFFD, and harms no other. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** For the config file alone, which may also be UTF-16 with a BOM, or Windows-1252. */
export function decodeConfig(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The first sentence of the first paragraph, on one line. */
export function firstSentence(text: string): string {
  const [paragraph = ''] = text.trim().split(/\n\s*\n/, 1);
  return paragraph.replace(/\s+/g, ' ').replace(/(?<=[\w)]{2}\.) [A-Z].*/, '');
}

/** A long list keeps its start, and says how much is left out. */
export const firstOf = (items: string[], count: number): string[] =>
  items.length > count ? [...items.slice(0, count - 1), `and ${items.length - count + 1} more`] : items;
