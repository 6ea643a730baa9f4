import { glob } from '../../system/glob';
import type { BuildSystem } from './system';

/** A target that the config spells out. */
export const declared: BuildSystem = {
  targets: () => undefined,
  async build({ dir, clean, declared: target }, tools) {
    if (!target) return { made: [] };
    if (clean && target.clean) await tools.run(target.clean);
    const named = (): string[] | undefined => target.artifacts?.flatMap((pattern) => glob(dir, pattern));
    const { mustRemakeAll, env, onLine } = await tools.makeWatch.prepare(target.command, named());
    const forcing = mustRemakeAll
      ? { MAKEFLAGS: `B ${process.env.MAKEFLAGS?.replace(/^(?=\w+( |$))/, '-') ?? ''}` }
      : {};
    await tools.run(target.command, { env: { ...env, ...forcing }, onLine });
    const made = named();
    return { made: made ?? [], seen: made ? [] : tools.written(), watched: 'compiled' };
  },
};
