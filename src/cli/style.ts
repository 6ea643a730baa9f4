const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

export type Paint = (style: keyof typeof CODES, text: string) => string;

/** Colour for a terminal only, and never under NO_COLOR. */
export function painterFor(stream: { isTTY?: boolean }, env = process.env): Paint {
  const isOn = stream.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
  return (style, text) => (isOn ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text);
}

/** JSON leaves the control characters past ASCII as they are, and some terminals obey those too. */
export const printableJson = (json: string): string =>
  json.replace(/\p{Cc}/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Pads each column to its widest cell. */
export function columns(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_cell, index) =>
    Math.max(...rows.map((row) => row[index]?.length ?? 0)),
  );
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export const indent = (lines: string[]): string[] => lines.map((line) => (line ? `  ${line}` : line));
