import type { DevicetreeCause, FindingOf, SourceLocation } from '../../formats/diagnostics/finding';
import { didYouMean, nearest } from '../../formats/text/nearest';
import { preprocessedLines } from '../../formats/zephyr/devicetree';
import { parseHeader } from '../../formats/zephyr/header';
import { endOfPreviousLine, SEMICOLON_HINT } from '../../jobs/diagnosis/explain';
import { absolute } from '../../jobs/diagnosis/layout';
import { placeOfOffset, readCode, withoutComments } from '../../jobs/diagnosis/search';
import { readOrEmpty } from '../../system/files';
import { HEADERS } from '../reference/headers';
import type { Explanation, ImageBuild } from './image-build';
import { adviseRename } from './renames';

const WORD = /\w+|\S/g;

interface Token {
  token: string;
  offset: number;
}

const tokensOf = (text: string, pattern: RegExp): Token[] =>
  [...text.matchAll(pattern)].map((match) => ({ token: match[0], offset: match.index }));

const ownFiles = (image: ImageBuild): string[] =>
  image.devicetreeFiles().filter((file) => image.isOwn({ file }));

interface Culprit {
  token: string;
  place: SourceLocation;
}

/** Finds a word in the user's `#define`s, for when it reached a line through a macro. */
function placeInDefinition(name: string, image: ImageBuild): SourceLocation | undefined {
  const definition = new RegExp(`^([ \\t]*#[ \\t]*define\\b(?:.*\\\\\\r?\\n)*?.*?)\\b${name}\\b`, 'm');
  for (const file of ownFiles(image)) {
    const code = readCode(file);
    const found = definition.exec(code);
    if (found) return placeOfOffset(file, code, found.index + (found[1]?.length ?? 0));
  }
  return undefined;
}

/** The source's word for `output[index]`. Source and output agree before a line's first macro, and after its last. */
function counterpart(
  index: number,
  output: Token[],
  source: Token[],
  wordsOnLine: number,
): Token | undefined {
  const shared = output.findIndex(({ token }, at) => token !== source[at]?.token);
  if (shared < 0 || index < shared) return source[index];
  const shift = wordsOnLine - output.length;
  if (output.every(({ token }, at) => at < index || token === source[at + shift]?.token))
    return source[index + shift];
  // An argument of a macro, which may be on a later line.
  const { token = '' } = output[index] ?? {};
  return /^[a-z_]/i.test(token) ? source.slice(shared).find((each) => each.token === token) : source[shared];
}

/** The word at a place of the preprocessor's output, and where the source has it. */
function findCulprit({ file, line = 1, column = 1 }: SourceLocation, image: ImageBuild): Culprit | undefined {
  const text = preprocessedLines(image.preprocessed()).findLast(
    (each) => each.line === line && each.text.trim() !== '' && absolute(each.file, image.folders) === file,
  )?.text;
  const output = tokensOf(text ?? '', WORD);
  const index = output.findIndex(({ token, offset }) => offset + token.length >= column);
  const token = output[index]?.token;
  if (token === undefined) return undefined;

  const code = withoutComments(readOrEmpty(file));
  const lines = code.split('\n');
  const start = lines.slice(0, line - 1).join('\n').length;
  const source = tokensOf(code, WORD).filter(({ offset }) => offset >= start);
  const found = counterpart(index, output, source, tokensOf(lines[line - 1] ?? '', WORD).length);
  const place = found
    ? placeOfOffset(file, code, found.offset)
    : /^\w/.test(token) && placeInDefinition(token, image);
  return { token, place: place || { file, line } };
}

const macrosIn = (file: string): string[] => parseHeader(readOrEmpty(file)).map(({ name }) => name);

function adviseUnknownMacro(name: string, image: ImageBuild): string {
  const known = image.devicetreeFiles().flatMap(macrosIn);
  const headers = image
    .reference()
    .of(HEADERS)
    .sourcesOf(name)
    .filter((each) => each.name.includes('dt-bindings/'));
  const header = headers[0]?.name;
  if (header && headers.length === 1) return `Add #include <${header}> at the top of the file.`;
  const guess = header ? undefined : didYouMean(nearest(name, known));
  return (
    adviseRename(name, (other) => known.includes(other), image.zephyrBase) ??
    guess ??
    `Check its spelling, and #include its dt-bindings header${header ? `, such as <${header}>` : ''}.`
  );
}

/** A `}` closes the latest `{`, so the one that lacks its own is told by the indentation. */
function unclosedBrace(file: string): SourceLocation | undefined {
  const code = readCode(file);
  const indentAt = (offset: number): number =>
    code
      .slice(code.lastIndexOf('\n', offset) + 1, offset + 1)
      .replaceAll('\t', '        ')
      .search(/\S/);
  const open: number[] = [];
  let suspect: number | undefined;
  for (const { token, offset } of tokensOf(code, /[{}]/g)) {
    const opening = token === '}' ? open.pop() : void open.push(offset);
    if (opening !== undefined && indentAt(offset) < indentAt(opening)) suspect ??= opening;
  }
  const last = open.at(-1);
  return last === undefined ? undefined : placeOfOffset(file, code, suspect ?? last);
}

/** The parser notices what a file lacks at its end only in the next one. */
function explainFileEnd(at: SourceLocation | undefined, image: ImageBuild): Explanation | undefined {
  const own = ownFiles(image).filter((file) => !file.endsWith('.h'));
  const brace = own.map(unclosedBrace).find(Boolean);
  if (brace)
    return {
      message: "parse error: this '{' is never closed",
      hint: "Add '};' at the end of its node.",
      places: [brace],
    };
  const file = image.isOwn(at)
    ? undefined
    : own.find((each) =>
        /[>}]$/.test(
          readCode(each)
            .replace(/^\s*#\s*(include|endif).*/gm, '')
            .trimEnd(),
        ),
      );
  if (!file) return undefined;
  const code = readCode(file);
  return { hint: SEMICOLON_HINT, places: [placeOfOffset(file, code, code.lastIndexOf('}') + 1)] };
}

export function explainSyntax(finding: FindingOf<DevicetreeCause>, image: ImageBuild): Explanation {
  const {
    problem,
    places: [printed],
  } = finding;
  const at = printed && { ...printed, file: absolute(printed.file, image.folders) };
  const atEnd =
    problem === 'syntax' || problem === 'missing_semicolon' ? explainFileEnd(at, image) : undefined;
  if (atEnd) return atEnd;
  const culprit = at && findCulprit(at, image);
  if (problem === 'missing_semicolon' && at) {
    const end = endOfPreviousLine(culprit?.place ?? at);
    return end
      ? { hint: SEMICOLON_HINT, places: [end] }
      : { hint: "Add the missing ';' before this column.", places: [culprit?.place ?? at] };
  }
  if (!culprit) return {};
  const { token, place } = culprit;
  if ((problem === 'not_a_number' || problem === 'malformed_value') && /^[A-Z_]\w*$/.test(token))
    return {
      message: `parse error: ${token} is neither a number nor a known macro`,
      hint: adviseUnknownMacro(token, image),
      places: [place],
    };
  const isVersionTag = readOrEmpty(place.file).split('\n')[(place.line ?? 1) - 1]?.includes('/dts-v1/');
  return {
    places: [place],
    ...(isVersionTag && { hint: "Remove /dts-v1/; from an overlay: the board's file has it." }),
  };
}
