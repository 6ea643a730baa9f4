// A new header may take the place of one that was compiled. Build tools watch only the old one.
import { basename, sep } from 'node:path';

export const isHeader = (file: string): boolean => /\.(h\w*|inc)$/i.test(file);

/** How a header is most likely written in an #include. */
const includeName = (header: string): string =>
  /.*[\\/]include[\\/](.+)/.exec(header)?.[1] ?? basename(header);

/** Whether one of the `recent` files may hide a header that was compiled. */
export function hidesHeader(recent: string[], listCompiled: () => string[]): boolean {
  const headers = recent.filter(isHeader);
  const compiled = headers.length > 0 ? listCompiled() : [];
  return headers.some(
    (file) => !compiled.includes(file) && compiled.some((other) => file.endsWith(sep + includeName(other))),
  );
}
