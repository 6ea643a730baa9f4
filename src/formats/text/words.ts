import { FormatError } from '../format-error';

function isEscape(next: string, quote: string, platform: string): boolean {
  if (next === '' || quote === "'") return false;
  if (platform === 'win32') return next === '"';
  return quote === '' || '"\\$`\n'.includes(next);
}

/** Splits text into words as a POSIX shell would, expanding nothing. On Windows a backslash escapes only `"`, so that paths survive. */
export function splitWords(text: string, platform: string = process.platform): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote = '';
  for (let index = 0; index < text.length; index++) {
    const char = text.charAt(index);
    const next = text.charAt(index + 1);
    if (char === '\\' && isEscape(next, quote, platform)) {
      if (next !== '\n') word = (word ?? '') + next;
      index++;
    } else if (char === quote) {
      quote = '';
    } else if (quote === '' && (char === '"' || char === "'")) {
      quote = char;
      word ??= '';
    } else if (quote === '' && ' \t\r\n'.includes(char)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else {
      word = (word ?? '') + char;
    }
  }
  if (quote !== '') throw new FormatError(`the quote ${quote} is never closed`);
  return word === undefined ? words : [...words, word];
}

/** One word for `sh`. */
export const quoteWord = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** The command as a person would type it. For display only. */
export function joinWords(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quoteWord(word))).join(' ');
}
