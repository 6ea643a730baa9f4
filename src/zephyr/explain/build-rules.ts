// Reads what CMake was told and what it planned: why a source is compiled, and into which object.
import { basename, dirname, join, resolve } from 'node:path';
import { commandsIn } from '../../formats/build-tools/cmake-script';
import { isCompiledSource } from '../../formats/build-tools/source-kinds';
import type { SourceLocation } from '../../formats/diagnostics/finding';
import { objectsOf, tryParseJson } from '../../formats/json/value';
import { absolute } from '../../jobs/diagnosis/layout';
import { readOrEmpty } from '../../system/files';
import { isInside } from '../../system/paths';
import { fileAndLine, type ImageBuild } from './image-build';

/** The options that a condition needs all of. None if it has an alternative or a negation. */
export const optionsRequiredBy = (condition: string): string[] =>
  /\bOR\b|\bNOT\b|\|\||!/.test(condition)
    ? []
    : [...condition.matchAll(/\bCONFIG_(\w+)/g)].map(([, name = '']) => name);

/** The options on the way to the first command in a folder's CMakeLists.txt that names `entry`. */
function optionsOnEntry(folder: string, entry: string): string[] {
  const open: string[][] = [];
  for (const { name: command, args } of commandsIn(readOrEmpty(join(folder, 'CMakeLists.txt')))) {
    const rest = args.join(' ');
    if (/^(else|elseif|endif)$/.test(command)) open.pop();
    if (/^(if|elseif|else)$/.test(command)) open.push(command === 'else' ? [] : optionsRequiredBy(rest));
    else if (/source|subdirectory|^list$|^set$/.test(command) && rest.split(/[\s/]+/).includes(entry))
      return [...open.flat(), ...(command.endsWith('_ifdef') ? optionsRequiredBy(rest).slice(0, 1) : [])];
  }
  return [];
}

/** The options that decide whether a source of Zephyr's is compiled, from the outermost folder inward. */
export function optionsGuarding(source: string, zephyrBase: string): string[] {
  const options: string[] = [];
  for (let path = source; path !== zephyrBase && isInside(zephyrBase, path); path = dirname(path))
    options.unshift(...optionsOnEntry(dirname(path), basename(path)));
  return [...new Set(options)];
}

/** The user's line that has Zephyr compile the outermost of `places`. */
export function optionThatBuilds(
  places: SourceLocation[],
  image: ImageBuild,
): { name: string; place: SourceLocation } | undefined {
  const source = places.findLast(({ file }) => isCompiledSource(file));
  const options = source ? optionsGuarding(absolute(source.file, image.folders), image.zephyrBase) : [];
  const asking = options
    .map((name) => image.ownAssignment([name]))
    .findLast((assignment) => assignment?.value === 'y');
  return asking && { name: asking.name, place: fileAndLine(asking) };
}

export interface CompiledFile {
  source: string;
  object: string;
}

export const compileCommands = ({ dir }: ImageBuild): { command: string; file: string }[] =>
  objectsOf(tryParseJson(readOrEmpty(join(dir, 'compile_commands.json')))).map(({ command, file }) => ({
    command: String(command),
    file: resolve(dir, String(file)),
  }));

/** `member` is as the linker names it: `app/libapp.a(main.c.obj)`. */
export function compiledFile(member: string, image: ImageBuild): CompiledFile | undefined {
  const [, library, name] = /lib([^\\/]+)\.a\((.+)\)$/.exec(member) ?? [];
  for (const { command, file } of compileCommands(image)) {
    const object = / -o "?(.+?)"? -c /.exec(command)?.[1]?.replaceAll('\\', '/');
    if (object?.endsWith(`/${name}`) && object.includes(`/${library}.dir/`))
      return { source: file, object: resolve(image.dir, object) };
  }
  return undefined;
}
