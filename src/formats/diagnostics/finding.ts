export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** One problem as a build log states it, before anything is looked up on disk. */
export interface Finding {
  severity: 'error' | 'warning';
  kind: string;
  message: string;
  /** Where the log points, innermost first: the line itself, then macro uses, callers and includes. */
  places: Place[];
  hint?: string;
  /** What it is about: a symbol, a memory region, a file name. */
  subject?: string;
  /** The build step that printed it, such as one object file. */
  step?: string;
}

/** Takes each line of a log, and says whether it was its own. It may go on filling its latest finding. */
export type LineReader = (line: string) => boolean;
export type ReaderFactory = (emit: (finding: Finding) => void) => LineReader;

export function place(file: string, line?: string, column?: string): Place {
  return { file, line: line ? Number(line) : undefined, column: column ? Number(column) : undefined };
}

const MAX_PLACES = 40;
const MAX_MESSAGE_LENGTH = 4000;

/** Keeps the outermost place when a chain is too long, as that is likely the user's. */
export function addPlace(places: Place[], next: Place): void {
  places[Math.min(places.length, MAX_PLACES)] = next;
}

/** Continues a message that the tool wrapped. */
export function addText(finding: Finding, line: string): void {
  if (finding.message.length < MAX_MESSAGE_LENGTH)
    finding.message = `${finding.message} ${line.trim()}`.trim();
}
