// The names that a failed BUILD_ASSERT or #error depends on.
import type { SourceLocation } from '../../formats/diagnostics/finding';
import { splitWords } from '../../formats/text/words';
import { readCode } from '../../jobs/diagnosis/search';
import { captureOutput } from '../../system/programs';
import { compileCommands } from './build-rules';
import type { ImageBuild } from './image-build';

const ASSERTION = /\b(BUILD_ASSERT|_?static_assert)\b/i;
const MAX_LINES = 40;
const MAX_MACRO_DEPTH = 8;

export const identifiersIn = (text: string): string[] => text.match(/\w+/g) ?? [];

export const lineAt = ({ file, line = 0 }: SourceLocation): string =>
  readCode(file).split('\n')[line - 1] ?? '';

export const isCheck = (place: SourceLocation): boolean =>
  ASSERTION.test(lineAt(place)) || /^\s*#\s*error\b/.test(lineAt(place));

/** The conditions of the innermost `#if` around the end of `lines`, with those of its `#elif`s. */
function enclosingConditions(lines: string[]): string {
  const open: string[] = [];
  for (const line of lines
    .join('\n')
    .replace(/\\\r?\n/g, ' ')
    .split('\n')) {
    const [, directive = '', condition = ''] = /^\s*#\s*(\w+)(.*)/.exec(line) ?? [];
    if (directive.startsWith('if')) open.push(condition);
    if (directive.startsWith('elif')) open.push(`${open.pop()} ${condition}`);
    if (directive === 'endif') open.pop();
  }
  return open.at(-1) ?? '';
}

function conditionAt({ file, line = 1 }: SourceLocation): string {
  const lines = readCode(file).split('\n');
  const start = lines[line - 1]?.search(ASSERTION) ?? -1;
  if (start < 0) return enclosingConditions(lines.slice(0, line));
  const text = lines.slice(line - 1, line + MAX_LINES).join('\n');
  let depth = 0;
  for (const { 0: mark, index } of text.slice(start).matchAll(/[(),]/g)) {
    depth += mark === '(' ? 1 : mark === ')' ? -1 : 0;
    if (depth === (mark === ',' ? 1 : 0)) return text.slice(start, start + index).replace(ASSERTION, '');
  }
  return '';
}

/** Only the compiler knows which of a macro's definitions holds. Empty if it cannot be asked. */
async function macrosDefinedIn(sources: string[], image: ImageBuild): Promise<Map<string, string>> {
  const entry = compileCommands(image).find(({ file }) => sources.includes(file));
  const [compiler, ...args] = splitWords(entry?.command.replace(/ -o .*/, '') ?? '');
  if (!entry || !compiler) return new Map();
  const { stdout } = await captureOutput(compiler, [...args, '-E', '-dM', entry.file], { cwd: image.dir });
  const definitions = stdout.matchAll(/^#define (\w+)(?:\(.*?\))? (.*)/gm);
  return new Map([...definitions].map(([, name = '', body = '']) => [name, body]));
}

/** The words of the check's condition, and then those of the macros in it, the nearest first. */
export async function wordsOfCheck(
  check: SourceLocation,
  places: SourceLocation[],
  image: ImageBuild,
): Promise<string[]> {
  const macros = await macrosDefinedIn(
    places.map(({ file }) => file),
    image,
  );
  const words = new Set(identifiersIn(conditionAt(check)));
  for (let depth = 0; depth < MAX_MACRO_DEPTH; depth++)
    for (const word of [...words].flatMap((name) => identifiersIn(macros.get(name) ?? ''))) words.add(word);
  return [...words];
}
