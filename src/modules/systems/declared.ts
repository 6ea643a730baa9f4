import { glob } from '../glob';
import type { BuildSystem } from './system';

/** A target that the config spells out. */
export const declared: BuildSystem = {
  targets: () => undefined,
  async build({ dir, clean, declared: target }, bench) {
    if (!target) return [];
    if (clean && target.clean) await bench.run(target.clean);
    await bench.run(target.command);
    return target.artifacts?.flatMap((pattern) => glob(dir, pattern)) ?? bench.written();
  },
};
