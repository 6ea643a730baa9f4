// Finds the calls in C source that could print a text.

const CALL = /\b(LOG_(?:ERR|WRN|INF|DBG)|printk|printf|puts)\s*\(\s*"((?:[^"\\\n]|\\.)*)"/g;
const MODULE = /\bLOG_MODULE_(?:REGISTER|DECLARE)\s*\(\s*(\w+)/;
const VARYING = /%[-+ #0-9.*]*[hlzjt]*[a-zA-Z%]|\\./;
/** A shorter piece of a format may be in a text by chance. */
const TELLING_LENGTH = 6;

export interface Printer {
  call: string;
  format: string;
  line: number;
  /** The longest fixed piece of its format that goes with the text. */
  piece: string;
  /** The log module of its file. */
  module?: string;
}

export function printersOf(text: string, source: string): Printer[] {
  const fits = (piece: string): boolean =>
    piece.includes(text) || (piece.trim().length >= TELLING_LENGTH && text.includes(piece.trim()));
  return [...source.matchAll(CALL)].flatMap(({ 1: call = '', 2: format = '', index }) => {
    const [piece] = format
      .split(VARYING)
      .filter(fits)
      .sort((a, b) => b.length - a.length);
    if (!piece) return [];
    return {
      call,
      format,
      piece,
      line: source.slice(0, index).split('\n').length,
      module: MODULE.exec(source)?.[1],
    };
  });
}
