import { homedir } from 'node:os';
import { join } from 'node:path';
import { readOrEmpty } from '../../system/files';

/** More look like a change of branch, whose objects will be wanted again. */
const MAX_EDITED_FILES = 3;

function userHasDecided(env: NodeJS.ProcessEnv): boolean {
  if (['CCACHE_BASEDIR', 'CCACHE_HASHDIR', 'CCACHE_NOHASHDIR'].some((name) => name in env)) return true;
  const folders = [
    env.CCACHE_DIR,
    join(env.XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'ccache'),
    join(homedir(), '.ccache'),
    join(homedir(), 'Library/Preferences/ccache'),
    '/etc',
  ];
  const files = env.CCACHE_CONFIGPATH
    ? [env.CCACHE_CONFIGPATH]
    : folders.flatMap((dir) => (dir ? join(dir, 'ccache.conf') : []));
  return files.some((file) => /^\s*(base_dir|hash_dir)\s*=/m.test(readOrEmpty(file)));
}

/**
 * Lets build folders share ccache hits. The base is the build folder, not the workspace: ccache makes
 * paths under the base relative, and source paths must stay absolute in messages, asserts and debug data.
 */
export function withSharedCcache(
  env: NodeJS.ProcessEnv,
  buildDir: string,
  hasStaleHits: boolean,
): NodeJS.ProcessEnv {
  return {
    ...env,
    ...(!userHasDecided(env) && { CCACHE_BASEDIR: buildDir, CCACHE_NOHASHDIR: '1' }),
    // Where no locale is set, west's Python would set one and ninja alone would not, and ccache hashes it.
    PYTHONCOERCECLOCALE: '0',
    // ccache sees neither a new header that hides one it has recorded, nor a new cc1 behind the same compiler.
    ...(hasStaleHits && { CCACHE_RECACHE: '1' }),
  };
}

/**
 * For a finished build in which `changed` is all that is new. To look for an edited file, ccache would first
 * preprocess it, which takes a third as long as compiling, and finds nothing. A header's users often do hit that way.
 */
export function withQuickMisses(env: NodeJS.ProcessEnv, changed: string[]): NodeJS.ProcessEnv {
  const isSmallEdit =
    changed.length <= MAX_EDITED_FILES && changed.every((file) => /\.c(c|pp|xx)?$/.test(file));
  // Its depend mode is as quick, but would store an object without noticing an `.incbin` in it.
  return changed.length > 0 && isSmallEdit ? { ...env, CCACHE_READONLY_DIRECT: '1' } : env;
}
