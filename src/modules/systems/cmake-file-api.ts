// What CMake's file API tells of a build folder.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isObject, type JsonObject, tryParseJson } from '../../formats/json/value';
import { listFolder, makeFolder, readOrEmpty } from '../../system/files';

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
}

export const readTargets = (dir: string, buildDir: string): Map<string, CMakeTarget> =>
  new Map(
    replies(buildDir, 'target').map(({ name, type, artifacts, sources }) => [
      String(name),
      {
        isProgram: type === 'EXECUTABLE',
        artifacts: pathsIn(artifacts, buildDir),
        sources: pathsIn(
          objectsIn(sources).filter(({ isGenerated }) => !isGenerated),
          dir,
        ),
      },
    ]),
  );

/** The files that CMake itself read. */
export const readScripts = (dir: string, buildDir: string): string[] =>
  replies(buildDir, 'cmakeFiles').flatMap(({ inputs }) => pathsIn(inputs, dir));
