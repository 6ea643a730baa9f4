import { basename, extname, resolve, win32 } from 'node:path';
import type { Finding, Place } from '../formats/diagnostics/finding';
import { takeWithin } from '../formats/json';
import { parseMapEntries, parseRegions } from '../formats/linker-map';
import { clip } from '../formats/text';
import { isFile, readText } from '../system/files';
import { MiB } from '../system/limits';
import { isInside } from '../system/paths';

export interface Diagnostic extends Partial<Place> {
  severity: Finding['severity'];
  kind: string;
  message: string;
  hint?: string;
  /** Where the tool itself pointed, if that was not the user's file. */
  origin?: string;
}

/** What it takes to tell the user's files from the rest. */
export interface Layout {
  /** The app or module. */
  sourceDir: string;
  /** Its files, for messages that give a bare name. */
  sourceFiles: string[];
  /** Where the tools ran, for relative paths. */
  workDirs: string[];
  /** Build folders and other people's code. */
  foreignDirs: string[];
}

const DIAGNOSTICS_BYTES = 2400;
const SYSTEM_DIRS = /^\/(usr|lib|nix)\/|[\\/](site-packages|node_modules|zephyr-sdk[^\\/]*)[\\/]/;

export function readSource(file: string): string {
  try {
    return readText(file, 64 * MiB) ?? '';
  } catch {
    // Explaining a failure must not cause another.
    return '';
  }
}

/** The first line in `files` that matches. */
export function findLine(files: string[], matches: (line: string) => boolean): Place | undefined {
  for (const file of files) {
    const index = readSource(file).split('\n').findIndex(matches);
    if (index >= 0) return { file, line: index + 1 };
  }
  return undefined;
}

export const hasWord = (line: string, word: string): boolean => line.split(/\W+/).includes(word);

function absolute(file: string, { sourceDir, sourceFiles, workDirs }: Layout): string {
  if (win32.isAbsolute(file)) return file.startsWith('/') ? resolve(file) : file;
  const candidates = [...workDirs, sourceDir].map((dir) => resolve(dir, file));
  return (
    candidates.find(isFile) ??
    sourceFiles.find((known) => basename(known) === file) ??
    resolve(sourceDir, file)
  );
}

/** Lower is more the user's own. */
function distance(file: string, { sourceDir, foreignDirs }: Layout): number {
  const foreign = foreignDirs.filter((dir) => isInside(dir, file));
  if (isInside(sourceDir, file) && foreign.every((dir) => isInside(dir, sourceDir))) return 0;
  return foreign.length > 0 || SYSTEM_DIRS.test(file) || /[\\/]zephyr[\\/]include[\\/]/.test(file) ? 2 : 1;
}

/** The innermost of the places that are most the user's own, with an absolute path. */
export function userPlace(places: Place[], layout: Layout): Place | undefined {
  return places
    .filter(({ file }) => !file.startsWith('<'))
    .map((place) => ({ ...place, file: absolute(place.file, layout) }))
    .sort((a, b) => distance(a.file, layout) - distance(b.file, layout))[0];
}

export const isUserFile = (file: string, layout: Layout): boolean => distance(file, layout) < 2;

/** A parser misses a `;` only at the next word, which may be lines further on. */
function endOfPreviousLine({ file, line = 0, column = 1 }: Place): Place | undefined {
  const lines = readSource(file).split(/\r?\n/).slice(0, line);
  const indent = /^\s*/.exec(lines.pop() ?? '')?.[0] ?? '';
  if (lines.length !== line - 1 || column > indent.replaceAll('\t', '        ').length + 1) return undefined;
  const code = lines.map((text) => text.replace(/\/\/.*|\/\*.*|^\s*(\*( .*|\/|$)|#.*)/, '').trimEnd());
  const index = code.findLastIndex((text) => text !== '');
  const previous = code[index];
  return previous && !/[;{]$/.test(previous)
    ? { file, line: index + 1, column: previous.length + 1 }
    : undefined;
}

function toDiagnostic(finding: Finding, layout: Layout): Diagnostic {
  const { severity, kind, message, places } = finding;
  const at = userPlace(places, layout);
  const first = userPlace(places.slice(0, 1), layout);
  const lacksSemicolon = at && /expected .*';'/.test(message) && at.file === first?.file;
  const earlier = lacksSemicolon ? endOfPreviousLine(at) : undefined;
  const hint = earlier ? "Add the missing ';' at the end of this line." : finding.hint;
  const origin =
    first && first.file !== at?.file ? [first.file, first.line].filter(Boolean).join(':') : undefined;
  return {
    severity,
    kind,
    message: clip(message, kind === 'unknown' ? 1000 : 400),
    ...(earlier ?? at),
    hint: hint && clip(hint, 500),
    origin,
  };
}

function explainOverflow(finding: Finding, mapFile: string, layout: Layout): void {
  const map = readSource(absolute(mapFile, layout));
  const regions = parseRegions(map);
  const region = regions.find(({ name }) => name === finding.subject);
  if (!region) return;
  const next = Math.min(
    ...regions.map(({ origin }) => origin).filter((origin) => origin >= region.origin + region.size),
  );
  const largest = parseMapEntries(map)
    .filter(({ address }) => address >= region.origin && address < next)
    .sort((a, b) => b.size - a.size)
    .slice(0, 5);
  const sourceName = (object: string): string => basename(object.replace(/^.*\(|\.(o|obj)\)?$/g, ''));
  const list = largest.map(({ name, size, object }) => `${clip(name, 50)} ${size} B (${sourceName(object)})`);
  finding.hint = `${region.name} holds ${region.size} B. Largest: ${list.join(', ')}.`;
  finding.places = largest.slice(0, 1).flatMap(({ name, object }) => {
    const files = layout.sourceFiles.filter((file) =>
      [basename(file), basename(file, extname(file))].includes(sourceName(object)),
    );
    return findLine(files, (line) => hasWord(line, name)) ?? [];
  });
}

/** Adds what the files on disk can tell about failures of any C build. */
export function explainFromFiles(finding: Finding, layout: Layout, mapFile: string | undefined): void {
  const { kind, subject, places } = finding;
  if (kind === 'region_overflow' && mapFile) explainOverflow(finding, mapFile, layout);
  if (kind === 'link_multiple' && places.length > 1) {
    const both = places
      .slice(0, 2)
      .map(({ file, line }) => [absolute(file, layout), line].filter(Boolean).join(':'));
    finding.message +=
      both[0] === both[1] ? ', in a header that several files include' : `, at ${both.join(' and ')}`;
  }
  if (
    kind.startsWith('link_') &&
    subject &&
    !places.some(({ file, line }) => line && isUserFile(absolute(file, layout), layout))
  ) {
    // The linker has no line without debug data, and blames an inline wrapper for a call through it.
    const named = places.map(({ file }) => absolute(file, layout)).filter((file) => isUserFile(file, layout));
    const sources =
      named.length > 0 ? named : layout.sourceFiles.filter((file) => /\.(c|cc|cpp)$/.test(file));
    const at = findLine(sources, (line) => hasWord(line, subject.replace(/^z_impl_/, '')));
    if (at) finding.places = [...places.filter(({ line }) => line), at];
  }
  if (kind === 'cmake' && subject) {
    const lists = layout.sourceFiles.filter((file) => /CMakeLists\.txt$|\.cmake$/.test(file));
    const naming = (name: string): Place | undefined =>
      findLine(lists, (line) => line.replace(/#.*/, '').includes(name));
    const at = naming(subject) ?? naming(basename(subject));
    if (at) finding.places = [at];
  }
}

/** The result's fields: each at the user's own line, one for each line, and only as many as a model should read. */
export function toDiagnostics(
  findings: Finding[],
  layout: Layout,
): { diagnostics: Diagnostic[]; diagnostics_omitted?: number } {
  const seen = new Set<string>();
  const isWarningAbroad = ({ severity, file }: Diagnostic): number =>
    Number(severity === 'warning' && !(file && isUserFile(file, layout)));
  const all = findings
    .map((finding) => toDiagnostic(finding, layout))
    .filter(({ severity, kind, message, file, line }) => {
      // One mistake gives many errors on its line, and warnings besides. Each missing symbol is its own.
      const where = `${file}:${line}`;
      if (seen.has(where) || seen.has(where + message)) return false;
      return seen.add(severity === 'error' && line && kind !== 'link_undefined' ? where : where + message);
    })
    .sort((a, b) => isWarningAbroad(a) - isWarningAbroad(b));
  const diagnostics = all.slice(0, Math.max(1, takeWithin(all, DIAGNOSTICS_BYTES).length));
  return { diagnostics, diagnostics_omitted: all.length - diagnostics.length || undefined };
}

/** A failure's `error`: what failed, and its first diagnostic. */
export function describeFailure(what: string, [first]: Diagnostic[]): string {
  if (!first) return `${what}. See build_log.`;
  const where = first.file ? `${[first.file, first.line].filter(Boolean).join(':')}: ` : '';
  return `${what}: ${where}${clip(first.message.replaceAll('\n', ' '), 160).replace(/\.$/, '')}. See diagnostics.`;
}
