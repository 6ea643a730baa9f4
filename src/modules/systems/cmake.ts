import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { isObject, type JsonObject, tryParseJson } from '../../formats/json';
import { suggest } from '../../formats/nearest';
import { isFile, listFolder, makeFolder, readOrEmpty, readText } from '../../system/files';
import { isIntermediate } from '../outputs';
import { type BuildSystem, invalidBuild } from './system';

const FILE_API = '.cmake/api/v1';
const TARGET =
  /^[ \t]*add_(?:executable|library|custom_target)\s*\(\s*([\w.+-]+)(?=[\s)])(?!\s+(?:INTERFACE|ALIAS)\b)/gim;
/** What a step after the link commonly makes of an executable. */
const CONVERSIONS = ['.hex', '.bin', '.uf2', '.map'];

const objectsIn = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

/** Each target's files, as CMake's file API reports them. */
function readTargets(buildDir: string): Map<string, string[]> {
  const replies = join(buildDir, FILE_API, 'reply');
  const targets = listFolder(replies)
    .filter(({ name }) => name.startsWith('target-'))
    .map(({ name }) => tryParseJson(readOrEmpty(join(replies, name))));
  return new Map(
    objectsIn(targets).map(({ name, artifacts }) => [
      String(name),
      objectsIn(artifacts).map(({ path }) => resolve(buildDir, String(path))),
    ]),
  );
}

function withConversions(file: string): string[] {
  const stem = file.slice(0, file.length - extname(file).length);
  return [file, ...CONVERSIONS.map((extension) => stem + extension)];
}

export const cmake: BuildSystem = {
  targets(dir) {
    const text = readText(join(dir, 'CMakeLists.txt'));
    if (text === undefined) return undefined;
    return { names: ['default', ...[...text.matchAll(TARGET)].map(([, name = '']) => name)], isOpen: true };
  },

  async build({ name, dir, target, clean }, bench) {
    const buildDir = join(dir, 'build');
    const queries = join(buildDir, FILE_API, 'query/client-bringup');
    makeFolder(queries);
    writeFileSync(join(queries, 'codemodel-v2'), '');
    await bench.run(['cmake', '-S', dir, '-B', buildDir]);

    const targets = readTargets(buildDir);
    const isAll = target === 'default' || target === 'all';
    if (!isAll && !targets.has(target))
      throw invalidBuild(
        `${name} has no target "${target}". ${suggest(target, ['default', ...targets.keys()])}`,
      );
    const options = [...(clean ? ['--clean-first'] : []), ...(isAll ? [] : ['--target', target])];
    await bench.run(['cmake', '--build', buildDir, '--parallel', String(availableParallelism()), ...options]);

    const files = isAll ? [...targets.values()].flat() : (targets.get(target) ?? []);
    const outputs = files.filter((file) => !isIntermediate(file)).flatMap(withConversions);
    return [...outputs.filter(isFile), ...bench.written()];
  },
};
