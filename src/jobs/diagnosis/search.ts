import type { Place } from '../../formats/diagnostics/finding';
import { readOrEmpty } from '../../system/files';

/** The first line in `files` that matches. */
export function findLine(files: string[], matches: (line: string) => boolean): Place | undefined {
  for (const file of files) {
    const index = readOrEmpty(file).split('\n').findIndex(matches);
    if (index >= 0) return { file, line: index + 1 };
  }
  return undefined;
}

export const hasWord = (line: string, word: string): boolean => line.split(/\W+/).includes(word);
