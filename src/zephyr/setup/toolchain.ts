import { isAbsolute, join } from 'node:path';
import { suggest } from '../../formats/text/nearest';
import { type Check, checkProgram, failed, passed } from '../../system/check';
import { listFolder, readOrEmpty } from '../../system/files';
import { glob } from '../../system/glob';
import { findSdk } from '../../system/zephyr-sdk';

const NAME = 'toolchain';
const INSTALL_SDK =
  'Install the Zephyr SDK, as `bringup setup` does, or set ZEPHYR_TOOLCHAIN_VARIANT and its path. native_sim needs only the host gcc.';

/** The C compilers of the toolchain that the environment names, or of the Zephyr SDK. */
export function crossCompilers(env: NodeJS.ProcessEnv): string[] {
  const sdk = findSdk(env);
  const patterns = [
    env.CROSS_COMPILE && `${env.CROSS_COMPILE}gcc`,
    env.GNUARMEMB_TOOLCHAIN_PATH && join(env.GNUARMEMB_TOOLCHAIN_PATH, 'bin/arm-none-eabi-gcc'),
    ...['*', 'gnu/*'].map((folder) => sdk && join(sdk, folder, 'bin/*-gcc')),
  ];
  return patterns.flatMap((pattern) =>
    pattern ? glob('', pattern + (process.platform === 'win32' ? '.exe' : '')) : [],
  );
}

function checkOtherVariant(variant: string, root: string | undefined): Check {
  const known = root ? listFolder(join(root, 'cmake/toolchain')).map(({ name }) => name) : [];
  return known.length === 0 || known.includes(variant.replace(/\/.*/, ''))
    ? passed(NAME, `${variant}, which is not checked further.`)
    : failed(
        NAME,
        `Zephyr has no toolchain variant "${variant}".`,
        `Correct ZEPHYR_TOOLCHAIN_VARIANT. ${suggest(variant, known)}`,
      );
}

export async function checkToolchain(env: NodeJS.ProcessEnv, zephyrBase: string | undefined): Promise<Check> {
  const variant = env.ZEPHYR_TOOLCHAIN_VARIANT || 'zephyr';
  const compiler = (variable: string, path: (value: string) => string): Check | Promise<Check> => {
    const value = env[variable];
    const fix = `Set ${variable} to where the ${variant} toolchain is installed.`;
    return value
      ? checkProgram({ name: NAME, program: path(value), fix, env })
      : failed(NAME, `${variable} is not set.`, fix);
  };
  if (variant === 'gnuarmemb')
    return compiler('GNUARMEMB_TOOLCHAIN_PATH', (dir) => join(dir, 'bin/arm-none-eabi-gcc'));
  if (variant === 'cross-compile' && env.CROSS_COMPILE && !isAbsolute(env.CROSS_COMPILE))
    return failed(
      NAME,
      'CROSS_COMPILE has no folder.',
      'Give a whole prefix, such as /usr/bin/arm-none-eabi-.',
    );
  if (variant === 'cross-compile') return compiler('CROSS_COMPILE', (prefix) => `${prefix}gcc`);
  if (variant === 'host') return checkProgram({ name: NAME, program: 'gcc', fix: 'Install gcc.', env });
  if (!variant.startsWith('zephyr')) return checkOtherVariant(variant, env.TOOLCHAIN_ROOT ?? zephyrBase);
  const sdk = findSdk(env);
  return sdk
    ? passed(NAME, `Zephyr SDK ${readOrEmpty(join(sdk, 'sdk_version')).trim()}, ${sdk}`)
    : failed(NAME, 'No Zephyr SDK was found.', INSTALL_SDK);
}
