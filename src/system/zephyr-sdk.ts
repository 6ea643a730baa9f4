import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { isFile, listFolder, readOrEmpty } from './files';
import { globEntries } from './glob';
import { findProgram } from './programs';

/** Where Zephyr's CMake looks for its SDK. */
export function findSdk(env: NodeJS.ProcessEnv): string | undefined {
  const home = homedir();
  const registry = join(home, '.cmake/packages/Zephyr-sdk');
  const registered = listFolder(registry).map(({ name }) =>
    dirname(readOrEmpty(join(registry, name)).trim()),
  );
  const named = env.ZEPHYR_SDK_INSTALL_DIR;
  const parents = named
    ? [named]
    : [
        '/usr',
        '/usr/local',
        '/opt',
        home,
        ...['.local', '.local/opt', 'bin'].map((name) => join(home, name)),
      ];
  const unpacked = parents.flatMap((parent) => listFolder(parent).map(({ name }) => join(parent, name)));
  const candidates = [
    ...(named ? [named] : registered),
    ...unpacked.filter((dir) => basename(dir).startsWith('zephyr-sdk')),
  ];
  return candidates.findLast((dir) => isFile(join(dir, 'sdk_version')));
}

/** Where its host tools lie: on Linux before 1.0, and since then on Linux, macOS and Windows. */
const HOST_TOOLS = [
  'sysroots/*/usr/bin',
  'hosttools/sysroots/*/usr/bin',
  'hosttools/usr/bin',
  'hosttools/qemu',
  'hosttools/openocd/bin',
];

/** The SDK brings QEMU and OpenOCD, and puts neither on PATH. */
export function findInSdk(program: string, env: NodeJS.ProcessEnv): string | undefined {
  const sdk = findSdk(env);
  return (
    sdk &&
    findProgram(
      program,
      HOST_TOOLS.flatMap((pattern) => globEntries(sdk, pattern)),
    )
  );
}
