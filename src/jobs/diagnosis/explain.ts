import { basename, extname } from 'node:path';
import { isCSource } from '../../formats/build-tools/source-kinds';
import type { Finding, FindingOf, SourceLocation } from '../../formats/diagnostics/finding';
import { parseMapEntries, parseRegions } from '../../formats/images/linker-map';
import { clip } from '../../formats/text/text';
import { demangle } from '../../system/demangle';
import { readOrEmpty } from '../../system/files';
import { absolute, isUserFile, type SourceFolders, showPlace, userPlace } from './layout';
import { findCode, findLine, hasWord } from './search';

function explainOverflow(
  finding: FindingOf<{ kind: 'region_overflow' }>,
  mapFile: string,
  folders: SourceFolders,
): void {
  const map = readOrEmpty(absolute(mapFile, folders));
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
  const inSource = demangle(largest.map(({ name }) => name));
  const shown = (name: string): string => clip(inSource.get(name) ?? name, 50);
  const list = largest.map(({ name, size, object }) => `${shown(name)} ${size} B (${sourceName(object)})`);
  finding.largest = largest[0];
  finding.hint = `${region.name} holds ${region.size} B. Largest: ${list.join(', ')}.`;
  finding.places = largest.slice(0, 1).flatMap(({ name, object }) => {
    const files = folders.sourceFiles.filter((file) =>
      [basename(file), basename(file, extname(file))].includes(sourceName(object)),
    );
    const word = /(\w+)(?:\([^:]*)?$/.exec(inSource.get(name) ?? '')?.[1] ?? name;
    return findLine(files, (line) => hasWord(line, word)) ?? [];
  });
}

/** A parser misses a `;` only at the next word, which may be lines further on. */
export function endOfPreviousLine({
  file,
  line = 0,
  column = 1,
}: SourceLocation): SourceLocation | undefined {
  const lines = readOrEmpty(file).split(/\r?\n/).slice(0, line);
  const indent = /^\s*/.exec(lines.pop() ?? '')?.[0] ?? '';
  if (lines.length !== line - 1 || column > indent.replaceAll('\t', '        ').length + 1) return undefined;
  const code = lines.map((text) =>
    text.replace(/\/\/.*|\/\*.*|^\s*(\*( .*|\/|$)|#(?![\w-]+-cells).*)/, '').trimEnd(),
  );
  const index = code.findLastIndex((text) => text !== '');
  const previous = code[index];
  return previous && !/[;{]$/.test(previous)
    ? { file, line: index + 1, column: previous.length + 1 }
    : undefined;
}

export const SEMICOLON_HINT = "Add the missing ';' at the end of this line.";

function explainSemicolon(finding: Finding, folders: SourceFolders): void {
  const at = userPlace(finding.places, folders);
  const isWherePointed = at && at.file === userPlace(finding.places.slice(0, 1), folders)?.file;
  const earlier = isWherePointed ? endOfPreviousLine(at) : undefined;
  if (earlier) Object.assign(finding, { places: [earlier], hint: SEMICOLON_HINT });
}

function nameBothDefinitions(finding: Finding, folders: SourceFolders): void {
  const [one, other] = finding.places.map((place) =>
    showPlace({ ...place, file: absolute(place.file, folders) }),
  );
  if (other)
    finding.message +=
      one === other ? ', in a header that several files include' : `, at ${one} and ${other}`;
}

/** The linker has no line without debug data, and blames an inline wrapper for a call through it. */
function findUse(finding: Finding, symbol: string, folders: SourceFolders): void {
  const own = finding.places
    .map((place) => ({ ...place, file: absolute(place.file, folders) }))
    .filter(({ file }) => isUserFile(file, folders));
  if (own.some(({ line }) => line)) return;
  const { object = '', caller } = finding.kind === 'link_undefined' ? finding : {};
  const sources = folders.sourceFiles.filter(
    (file) =>
      isCSource(file) && (!object.endsWith(')') || object.includes(`(${basename(file, extname(file))}.`)),
  );
  const files = own.length > 0 ? own.map(({ file }) => file) : sources;
  const uses = (name: string): SourceLocation | undefined => findCode(files, (line) => hasWord(line, name));
  const at =
    uses(symbol.replace(/^z_impl_/, '')) ?? (caller && object.endsWith(')') ? uses(caller) : undefined);
  if (at) finding.places = [...finding.places.filter(({ line }) => line), at];
}

function findListing(finding: Finding, source: string, { sourceFiles }: SourceFolders): void {
  const lists = sourceFiles.filter((file) => /CMakeLists\.txt$|\.cmake$/.test(file));
  const naming = (name: string): SourceLocation | undefined =>
    findLine(lists, (line) => line.replace(/#.*/, '').includes(name));
  const at = naming(source) ?? naming(basename(source));
  if (at) finding.places = [at];
}

/** Adds what the files on disk can tell about failures of any C build. */
export function explainFromFiles(
  finding: Finding,
  folders: SourceFolders,
  mapFile: string | undefined,
): void {
  if (finding.kind === 'region_overflow' && mapFile) explainOverflow(finding, mapFile, folders);
  if (finding.kind === 'link_multiple') nameBothDefinitions(finding, folders);
  if (finding.kind === 'link_multiple' || finding.kind === 'link_undefined')
    findUse(finding, finding.subject, folders);
  if (finding.kind === 'cmake' && finding.problem === 'missing_source')
    findListing(finding, finding.subject, folders);
  if (finding.kind === 'compile' && finding.problem === 'missing_semicolon')
    explainSemicolon(finding, folders);
}
