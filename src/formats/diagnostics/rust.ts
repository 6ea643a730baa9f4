import { type Finding, place, type ReaderFactory } from './finding';

const HEADING = /^(error|warning)(?:\[(\w+)\])?: (.*)$/;
const LOCATION = /^ *--> (.+):(\d+):(\d+)$/;
const SUMMARY =
  /^(could not compile|aborting due to|build failed, waiting)|generated \d+ warnings?|^\d+ warnings? emitted/;
const LABEL = /^ *\|[ |-]*\^+[ -]* (\w.*)$/;
const HELP = /^(?: *= )?help: (.*)$/;

/** rustc and cargo. Other tools print `error: …` too, so without `isCargo` only a message with a place counts. */
export const rustReader =
  (isCargo: boolean): ReaderFactory =>
  (emit) => {
    let open: Finding | undefined;
    let isEmitted = false;
    return (line) => {
      const [, level, code, text] = HEADING.exec(line) ?? [];
      if (text !== undefined) {
        open = undefined;
        if (SUMMARY.test(text)) return true;
        const severity = level === 'error' ? 'error' : 'warning';
        const kind = severity === 'error' ? 'compile' : 'compile_warning';
        open = { severity, kind, message: code ? `${text} [${code}]` : text, places: [] };
        isEmitted = isCargo;
        if (isEmitted) emit(open);
        return isEmitted;
      }
      if (!open) return false;
      const [, file, row, column] = LOCATION.exec(line) ?? [];
      if (file && open.places.length === 0) {
        open.places.push(place(file, row, column));
        if (!isEmitted) emit(open);
        isEmitted = true;
        return true;
      }
      const isPart = isEmitted && /^(help: |note: | *\d* [|=+~-]|\.\.\.| *(-->|:::) )/.test(line);
      if (isPart) open.hint ??= LABEL.exec(line)?.[1] ?? HELP.exec(line)?.[1];
      else open = undefined;
      return isPart;
    };
  };
