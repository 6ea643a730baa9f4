import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isObject, type JsonObject, tryParseJson } from '../../formats/json/value';
import { isFile, readText } from '../../system/files';
import { glob } from '../../system/glob';
import { isInside } from '../../system/paths';
import { inputsOutside } from './npm-inputs';
import { type BuildSystem, invalidBuild } from './system';

function readManifest(dir: string): JsonObject | undefined {
  const file = join(dir, 'package.json');
  const text = readText(file);
  if (text === undefined) return undefined;
  const manifest = tryParseJson(text);
  if (!isObject(manifest)) throw invalidBuild(`${file} is not a JSON object. Repair it.`);
  return manifest;
}

function scriptsOf(dir: string): string[] | undefined {
  const manifest = readManifest(dir);
  return manifest && Object.keys(isObject(manifest.scripts) ? manifest.scripts : {});
}

/** For a build that rewrote only files which could be sources, or that someone had run by hand. */
function likelyOutputs(dir: string): string[] {
  const built = glob(dir, 'dist/**');
  const main = resolve(dir, String(readManifest(dir)?.main));
  return built.length === 0 && isInside(dir, main) && isFile(main) ? [main] : built;
}

export const npm: BuildSystem = {
  targets(dir) {
    const scripts = scriptsOf(dir);
    return scripts && { names: scripts.includes('build') ? ['default', ...scripts] : scripts };
  },

  async build({ dir, target, clean }, tools) {
    const runScript = (script: string): Promise<void> =>
      tools.run(['npm', 'run', script], { env: { npm_config_update_notifier: 'false' } });
    const scripts = scriptsOf(dir) ?? [];
    const script = scripts.includes(target) ? target : 'build';
    if (clean && scripts.includes('clean')) await runScript('clean');
    else if (clean) {
      // With its build info left, tsc would not write the removed files again.
      const built = tools.written().filter((file) => isInside(join(dir, 'dist'), file));
      for (const file of [...built, ...glob(dir, '*.tsbuildinfo'), ...glob(dir, 'dist/*.tsbuildinfo')])
        rmSync(file, { force: true });
    }
    await runScript(script);
    const seen = tools.written();
    const { dependencies, devDependencies } = readManifest(dir) ?? {};
    const read = await inputsOutside(
      dir,
      [dependencies, devDependencies].filter(isObject).flatMap(Object.keys),
    );
    return {
      made: seen.length === 0 && script === 'build' ? likelyOutputs(dir) : [],
      seen,
      read,
      isPart: script !== 'build',
    };
  },
};
