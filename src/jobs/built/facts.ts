// Reads what a build folder says about flashing, running and debugging its application.
import { basename, join, resolve } from 'node:path';
import { splitWords } from '../../formats/text/words';
import { chosenNode, stringsOf } from '../../formats/zephyr/devicetree';
import { readCMakeCache } from '../../system/cmake-cache';
import { isFile, readOrEmpty } from '../../system/files';
import { realPath } from '../../system/paths';
import { readYamlFile } from '../../system/yaml-file';
import { releaseOf } from '../../system/zephyr-version';
import { BUILD_SETTINGS, type BuildFacts, type ConsoleKind, DEFAULT_BAUD, type Runners } from './description';
import { finalValues, readDevicetree } from './generated';
import { domainsOf } from './layout';

const ZEPHYR_USB_VENDOR = '0x2fe3';
const STM32_SLEEP_DEBUG = 'STM32_ENABLE_DEBUG_SLEEP_STOP';

export function readRunners(imageDir: string): Runners | undefined {
  const root = readYamlFile(join(imageDir, 'zephyr/runners.yaml')).optional;
  if (!root) return undefined;
  const config = root.get('config');
  const existing = (key: string): string | undefined =>
    [resolve(imageDir, 'zephyr', config.get(key).text(''))].find(isFile);
  // Zephyr writes them without quotes, so YAML takes one of Renode's for a map.
  const argumentsOf = (runner: string): string[] =>
    root
      .get('args')
      .get(runner)
      .items()
      .flatMap((word) => (word.kind === 'scalar' ? word.text() : []));
  const names = root.get('runners').texts();
  return {
    files: { elf: existing('elf_file'), hex: existing('hex_file'), bin: existing('bin_file') },
    args: Object.fromEntries(names.map((name) => [name, argumentsOf(name)])),
    flashDefault: root.get('flash-runner').optional?.text(),
    debugDefault: root.get('debug-runner').optional?.text(),
    boardDir: config.get('board_dir').optional?.text(),
    openocd: existing('openocd'),
    openocdSearch: config.get('openocd_search').texts(),
  };
}

type Kconfig = Map<string, string>;

function printsByRtt(config: Kconfig): boolean {
  const isOn = (name: string): boolean => config.get(name) === 'y';
  if (!isOn('UART_CONSOLE')) return ['RTT_CONSOLE', 'LOG_BACKEND_RTT', 'SHELL_BACKEND_RTT'].some(isOn);
  // With both consoles on, printk goes to the UART, unless it goes to the log and nothing takes the log there.
  return (
    ['LOG_PRINTK', 'LOG_BACKEND_RTT'].every(isOn) && !['LOG_BACKEND_UART', 'SHELL_BACKEND_SERIAL'].some(isOn)
  );
}

function readConsoleKind(imageDir: string, config: Kconfig): ConsoleKind {
  if (printsByRtt(config)) return { kind: 'rtt' };
  const node = chosenNode(readDevicetree(join(imageDir, 'zephyr/zephyr.dts')), 'zephyr,console');
  const compatible = node && stringsOf(node, 'compatible');
  if (compatible?.includes('zephyr,cdc-acm-uart')) {
    const vendor = config.get('CDC_ACM_SERIAL_VID') ?? config.get('USB_DEVICE_VID') ?? ZEPHYR_USB_VENDOR;
    return { kind: 'usb', vendor: Number(vendor).toString(16).padStart(4, '0') };
  }
  return {
    kind: 'uart',
    baud: Number(node?.properties.get('current-speed')?.value.replace(/[<> ]/g, '')) || DEFAULT_BAUD,
    labels: node?.labels,
    compatible,
  };
}

/** `madeIn` is where CMake ran. In a copy of the folder, the command would name the original's files. */
function readEmulator(imageDir: string, madeIn = imageDir): BuildFacts['emulator'] {
  const rule = /^build zephyr.CMakeFiles.run_qemu .*\n\s+COMMAND = (.*)/m.exec(
    readOrEmpty(join(imageDir, 'build.ninja')),
  );
  const words = splitWords(
    rule?.[1]?.replaceAll('$$', '$').replaceAll('\\', process.platform === 'win32' ? '/' : '\\') ?? '',
  );
  const start = words.findIndex((word) => /qemu-system-[\w-]+(\.exe)?$|^QEMU-NOTFOUND$/.test(word));
  if (start < 0) return undefined;
  const end = words.indexOf('&&', start);
  const [program = '', ...options] = words.slice(start, end < 0 ? undefined : end);
  return {
    program: basename(program) === 'QEMU-NOTFOUND' ? undefined : program,
    options: options.map((word) => word.replaceAll(`${madeIn}/`, () => `${imageDir}/`)),
  };
}

export function readFacts(buildDir: string): BuildFacts {
  const { folders, madeIn } = domainsOf(buildDir);
  const [imageDir] = folders;
  const cache = readCMakeCache(imageDir);
  const zephyrBase = cache.get('ZEPHYR_BASE');
  const config = finalValues(imageDir);
  const board = cache.get('CACHED_BOARD');
  const console = readConsoleKind(imageDir, config);
  const logFormat = `LOG_BACKEND_${console.kind === 'rtt' ? 'RTT' : 'UART'}_OUTPUT`;
  const isCoded = ['DICTIONARY', 'SYST'].some((format) => config.get(`${logFormat}_${format}`) === 'y');
  return {
    board,
    // Before Zephyr 3.7, a board had no qualifiers.
    target: config.get('BOARD_TARGET') ?? (config.has('SOC') ? `${board}/${config.get('SOC')}` : board),
    zephyrVersion: zephyrBase ? releaseOf(zephyrBase) : undefined,
    settings: Object.fromEntries(BUILD_SETTINGS.map((name) => [name, cache.get(name) || undefined])),
    runners: readRunners(imageDir),
    console,
    textLogOption: isCoded ? `CONFIG_${logFormat}_TEXT` : undefined,
    sleepDebugOption: config.get(STM32_SLEEP_DEBUG) === 'n' ? `CONFIG_${STM32_SLEEP_DEBUG}` : undefined,
    emulator: cache.has('QEMU') ? readEmulator(imageDir, cache.get('CMAKE_CACHEFILE_DIR')) : undefined,
    movedFrom: madeIn && realPath(madeIn) !== realPath(buildDir) ? madeIn : undefined,
  };
}
