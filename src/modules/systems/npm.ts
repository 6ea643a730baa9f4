import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, tryParseJson } from '../../formats/json';
import { readText } from '../../system/files';
import { isInside } from '../../system/paths';
import { glob } from '../glob';
import { type BuildSystem, invalidBuild } from './system';

function scriptsOf(dir: string): string[] | undefined {
  const file = join(dir, 'package.json');
  const text = readText(file);
  if (text === undefined) return undefined;
  const manifest = tryParseJson(text);
  if (!isObject(manifest)) throw invalidBuild(`${file} is not a JSON object. Repair it.`);
  return isObject(manifest.scripts) ? Object.keys(manifest.scripts) : [];
}

export const npm: BuildSystem = {
  targets(dir) {
    const scripts = scriptsOf(dir);
    return scripts && { names: scripts.includes('build') ? ['default', ...scripts] : scripts };
  },

  async build({ dir, target, clean }, bench) {
    const runScript = (script: string): Promise<void> =>
      bench.run(['npm', 'run', script], { env: { npm_config_update_notifier: 'false' } });
    const scripts = scriptsOf(dir) ?? [];
    const script = scripts.includes(target) ? target : 'build';
    if (clean && scripts.includes('clean')) await runScript('clean');
    else if (clean) {
      // With its build info left, tsc would not write the removed files again.
      const built = bench.written().filter((file) => isInside(join(dir, 'dist'), file));
      for (const file of [...built, ...glob(dir, '*.tsbuildinfo'), ...glob(dir, 'dist/*.tsbuildinfo')])
        rmSync(file, { force: true });
    }
    await runScript(script);
    const written = bench.written();
    // An incremental build that someone ran by hand has left nothing to write.
    return written.length === 0 && script === 'build' ? glob(dir, 'dist/**') : written;
  },
};
