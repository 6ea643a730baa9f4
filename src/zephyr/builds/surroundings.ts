// What an app's scripts ask for that is no file: environment variables, and git's name for the sources.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type CMakeVariables, lookupsIn } from '../../formats/build-tools/cmake-script';
import { isScript } from '../../jobs/building/cmake-lookups';
import { generatedHeaderPaths } from '../../jobs/built/generated';
import { readCMakeCache } from '../../system/cmake-cache';
import { isFile, readOrEmpty } from '../../system/files';
import { possibleImageFolders } from '../folders/folder';

/** As CMake and Kconfig name one. bringup sets ZEPHYR_BASE itself. */
const VARIABLE = /(?<=\bENV\{|\$\()(?!ZEPHYR_BASE\b)\w+(?=[})])/g;
const STARTS_PROGRAM = /^\s*execute_process\s*\(/im;
const GIT_QUESTIONS = ['describe --always --dirty --tags --long', 'rev-parse --symbolic-full-name HEAD'];

/** With the scripts that those among `files` include, wherever they are. */
function withIncluded(files: string[]): string[] {
  const all = new Set(files);
  const variables: CMakeVariables = new Map();
  const appFolders = files.filter(isScript).map((script) => dirname(script));
  for (const script of all) {
    if (!isScript(script)) continue;
    const folder = dirname(script);
    for (const name of ['CMAKE_SOURCE_DIR', 'APPLICATION_SOURCE_DIR']) variables.set(name, appFolders);
    for (const name of ['CMAKE_CURRENT_LIST_DIR', 'CMAKE_CURRENT_SOURCE_DIR']) variables.set(name, [folder]);
    for (const { wants, path } of lookupsIn(readOrEmpty(script), variables))
      if (wants === 'script' && isFile(resolve(folder, path))) all.add(resolve(folder, path));
  }
  return [...all];
}

const askGit = (cwd: string, question: string): string =>
  spawnSync('git', question.split(' '), { cwd, encoding: 'utf8', windowsHide: true }).stdout?.trim() ?? '';

/** The present answers for an app's `settings`. A program that a script starts most often makes a version out of git's. */
export function surroundingsOf(settings: string[]): unknown[] {
  return withIncluded(settings).flatMap((file) => {
    const text = readOrEmpty(file);
    const values = (text.match(VARIABLE) ?? []).map((name) => process.env[name]);
    return STARTS_PROGRAM.test(text)
      ? [...values, ...GIT_QUESTIONS.map((question) => askGit(dirname(file), question))]
      : values;
  });
}

/** Zephyr asks git for APP_BUILD_VERSION only when it makes this header, and no commit or tag has it made again. */
export function dropOldAppVersions(dir: string): void {
  for (const image of possibleImageFolders(dir))
    for (const header of generatedHeaderPaths(image, 'app_version.h')) {
      const [, built] = /^#define APP_BUILD_VERSION *(\S*)/m.exec(readOrEmpty(header)) ?? [];
      const app = built !== undefined && readCMakeCache(image).get('APPLICATION_SOURCE_DIR');
      if (app && built !== askGit(app, 'describe --abbrev=12 --always')) rmSync(header);
    }
}
