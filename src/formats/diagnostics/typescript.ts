import { place, type ReaderFactory } from './finding';

const PLAIN = /^(\S.*?)\((\d+),(\d+)\): error (TS\d+): (.*)$/;
const PRETTY = /^(\S.*?):(\d+):(\d+) - error (TS\d+): (.*)$/;
const WITHOUT_PLACE = /^()()()error (TS\d+): (.*)$/;

/** tsc, with and without `--pretty`. */
export const typescriptReader: ReaderFactory = (emit) => (line) => {
  if (!line.includes('error TS')) return false;
  const [, file, row, column, code, text] =
    PLAIN.exec(line) ?? PRETTY.exec(line) ?? WITHOUT_PLACE.exec(line) ?? [];
  if (code === undefined) return false;
  emit({
    severity: 'error',
    kind: 'compile',
    message: `${text} [${code}]`,
    places: file ? [place(file, row, column)] : [],
  });
  return true;
};
