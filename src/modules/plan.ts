import { suggest } from '../formats/text/nearest';
import { clip } from '../formats/text/text';
import { digest } from '../system/digest';
import type { Module } from './find';
import { SYSTEMS, type SystemName } from './systems/all';
import { type BuildPlan, invalidBuild, type Targets } from './systems/system';

const BUILD_FILES = 'Makefile, CMakeLists.txt, package.json, Cargo.toml, pyproject.toml or Dockerfile';

/** No tool can take such a name for an option, a variable or a path outside the folder. */
const isSafeTarget = (name: string): boolean => /^\w[\w.+:@/-]{0,199}$/.test(name) && !name.includes('..');

function detect(dir: string): [SystemName, Targets][] {
  return Object.entries(SYSTEMS).flatMap(([name, system]): [SystemName, Targets][] => {
    const targets = system.targets(dir);
    return targets ? [[name as SystemName, targets]] : [];
  });
}

const namesIn = (detected: [SystemName, Targets][]): string[] =>
  [...new Set(detected.flatMap(([, { names }]) => names))].filter(isSafeTarget);

/** Undefined for a folder without a build definition. */
export function targetsOf({ path, declaredTargets }: Module): string[] | undefined {
  if (declaredTargets.size > 0) return [...declaredTargets.keys()];
  const detected = detect(path);
  return detected.length > 0 ? namesIn(detected) : undefined;
}

/** What a build depends on that lies in no file of the module. */
export const recipeOf = ({ system, declared }: BuildPlan): string =>
  digest(JSON.stringify([system, declared?.command, declared?.artifacts]));

export function planBuild(module: Module, target: string, clean: boolean): BuildPlan {
  const { name, path: dir, declaredTargets } = module;
  const unknownTarget = (known: string[]): Error => {
    const advice =
      known.length > 0
        ? suggest(target, known)
        : 'Add a "build" script, or declare its targets in the config.';
    return invalidBuild(`${name} has no target "${clip(target, 60)}". ${advice}`);
  };

  if (declaredTargets.size > 0) {
    const declared = declaredTargets.get(target);
    if (!declared) throw unknownTarget([...declaredTargets.keys()]);
    const cleaning = declared.clean ?? declaredTargets.get('default')?.clean;
    if (clean && !cleaning)
      throw invalidBuild(
        `clean_build needs a command. Add modules.${name}.targets.${target}.clean to the config.`,
      );
    return { name, dir, target, clean, system: 'declared', declared: { ...declared, clean: cleaning } };
  }

  const detected = detect(dir);
  if (detected.length === 0)
    throw invalidBuild(`${dir} has no ${BUILD_FILES}. Add one, or declare its targets in the config.`);
  const [system] =
    detected.find(([, { names }]) => names.includes(target)) ??
    detected.find(([, { isOpen }]) => isOpen) ??
    [];
  if (!system || !isSafeTarget(target)) throw unknownTarget(namesIn(detected));
  return { name, dir, target, clean, system };
}
