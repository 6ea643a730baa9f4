// What CMake's file API tells of a build folder.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { filesOfLinkOptions } from '../../formats/build-tools/link-line';
import { isObject, type JsonObject, tryParseJson } from '../../formats/json/value';
import { isFile, listFolder, makeFolder, readOrEmpty } from '../../system/files';

const FILE_API = '.cmake/api/v1';

export const queryFolder = (buildDir: string): string => join(buildDir, FILE_API, 'query/client-bringup');

/** CMake answers when it next configures. */
export function placeQueries(buildDir: string): void {
  makeFolder(queryFolder(buildDir));
  for (const name of ['codemodel-v2', 'cmakeFiles-v1']) writeFileSync(join(queryFolder(buildDir), name), '');
}

const objectsIn = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);
const pathsIn = (list: unknown, base: string): string[] =>
  objectsIn(list).map(({ path }) => resolve(base, String(path)));

function replies(buildDir: string, kind: string): JsonObject[] {
  const folder = join(buildDir, FILE_API, 'reply');
  return objectsIn(
    listFolder(folder)
      .filter(({ name }) => name.startsWith(`${kind}-`))
      .map(({ name }) => tryParseJson(readOrEmpty(join(folder, name)))),
  );
}

export interface CMakeTarget {
  isProgram: boolean;
  artifacts: string[];
  sources: string[];
  /** The scripts and libraries that its link options lead to. CMake does not link again for them. */
  linked: string[];
}

function linkedBy({ link, paths }: JsonObject, buildDir: string): string[] {
  const options = objectsIn(isObject(link) && link.commandFragments).map(({ fragment }) => fragment);
  // make links in the target's own folder, and ninja at the top.
  const folders = [buildDir, resolve(buildDir, isObject(paths) ? String(paths.build) : '.')];
  const files = filesOfLinkOptions(options.join(' ')).flatMap((path) =>
    folders.map((dir) => resolve(dir, path)),
  );
  return [...new Set(files)].filter(isFile);
}

export const readTargets = (dir: string, buildDir: string): Map<string, CMakeTarget> =>
  new Map(
    replies(buildDir, 'target').map((target) => [
      String(target.name),
      {
        isProgram: target.type === 'EXECUTABLE',
        artifacts: pathsIn(target.artifacts, buildDir),
        sources: pathsIn(
          objectsIn(target.sources).filter(({ isGenerated }) => !isGenerated),
          dir,
        ),
        linked: linkedBy(target, buildDir),
      },
    ]),
  );

/** The files that CMake itself read. */
export const readScripts = (dir: string, buildDir: string): string[] =>
  replies(buildDir, 'cmakeFiles').flatMap(({ inputs }) => pathsIn(inputs, dir));
