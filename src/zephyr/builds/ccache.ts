import { homedir } from 'node:os';
import { join } from 'node:path';
import { readOrEmpty } from '../../system/files';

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
    // ccache sees neither a new header that hides one it has recorded, nor a new cc1 behind the same compiler.
    ...(hasStaleHits && { CCACHE_RECACHE: '1' }),
  };
}
