import { FormatError } from '../formats/format-error';
import { splitWords } from '../formats/text/words';
import { configSection } from '../system/config';
import { isFolder } from '../system/files';
import type { Project } from '../system/project';
import type { Setting } from '../system/yaml-file';

export interface DeclaredTarget {
  command: string[];
  clean: string[] | undefined;
  artifacts: string[] | undefined;
}

export interface DeclaredModule {
  path: string;
  /** None where the folder's own build files give the targets. */
  targets: Map<string, DeclaredTarget>;
}

const SHELL_OPERATOR = /^(&&|\|\|?|;|\d?>>?|<)$/;

function wordsOf(setting: Setting): string[] {
  try {
    const words = splitWords(setting.text());
    const operator = words.find((word) => SHELL_OPERATOR.test(word));
    return operator ? setting.refuse(`has ${operator}, but no shell runs. Write [sh, -c, "…"]`) : words;
  } catch (error) {
    if (error instanceof FormatError) setting.refuse(`is no command: ${error.message}`);
    throw error;
  }
}

function readCommand(setting: Setting): string[] {
  const words = setting.kind === 'list' ? setting.texts() : wordsOf(setting);
  if (words.some((word) => word.includes('\0'))) setting.refuse('must not hold a NUL character');
  return words[0] ? words : setting.refuse('must name a program, as in [make, all]');
}

function readTarget(setting: Setting): DeclaredTarget {
  setting.withKeys('command', 'clean', 'artifacts');
  const clean = setting.get('clean').optional;
  const artifacts = setting.get('artifacts').optional;
  return {
    command: readCommand(setting.get('command')),
    clean: clean && readCommand(clean),
    artifacts: artifacts && (artifacts.kind === 'list' ? artifacts.texts() : [artifacts.text()]),
  };
}

export function readDeclaration(name: string, setting: Setting): DeclaredModule {
  setting.withKeys('path', 'targets');
  const targets = setting.get('targets').entries();
  return {
    path: setting.get('path').path(`modules/${name}`),
    targets: new Map(targets.map(([target, definition]) => [target, readTarget(definition)])),
  };
}

/** For `doctor`: gives the declared modules' names, or throws CONFIG_INVALID for the first mistake. */
export function checkModulesConfig(project: Project): string[] {
  return configSection(project, 'modules')
    .entries()
    .map(([name, setting]) => {
      const { path } = readDeclaration(name, setting);
      return isFolder(path) ? name : setting.get('path').refuse(`is ${path}, which is no folder`);
    });
}
