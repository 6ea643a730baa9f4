// The kinds of probe and bridge that a board is reached through, and the west runners that work with each.

import { join } from 'node:path';
import type { Runners } from '../../../jobs/built/description';
import { readOrEmpty } from '../../../system/files';
import type { UsbDevice } from '../../../system/usb';

export interface Adapter {
  name: string;
  /** Matches `vendor:product name`. */
  usb: RegExp;
  runners: string[];
  /** How a board's OpenOCD scripts name it. */
  inScripts?: RegExp;
  /** Whether a debugger can reach the core through it. */
  isProbe?: boolean;
  /** A bootloader that gives way to the firmware, which then has the USB socket to itself. */
  isBootloader?: boolean;
}

/** A board is made for the first one that lists its default runner. */
export const ADAPTERS: Adapter[] = [
  {
    name: 'J-Link',
    usb: /^1366:/,
    runners: ['nrfutil', 'nrfjprog', 'jlink', 'pyocd', 'openocd'],
    inScripts: /jlink/,
    isProbe: true,
  },
  {
    name: 'ST-LINK',
    usb: /^0483:37(4[48bdef]|5[2347])/,
    runners: ['stm32cubeprogrammer', 'openocd', 'pyocd'],
    inScripts: /stlink|board\/(st_|stm32)/,
    isProbe: true,
  },
  {
    name: 'CMSIS-DAP',
    usb: /^(0d28:0204|2e8a:000[4c]|1fc9:(0090|0143))|CMSIS-DAP/,
    runners: ['linkserver', 'pyocd', 'openocd'],
    inScripts: /cmsis.dap|picoprobe/,
    isProbe: true,
  },
  {
    name: 'serial bridge',
    usb: /^(10c4:ea[67]0|1a86:(7523|55d[34])|0403:60(01|1[0145])|303a:1001)/,
    runners: ['esp32'],
  },
  { name: 'UF2 bootloader', usb: /^2e8a:000[3f]/, runners: ['uf2'], isBootloader: true },
];

export const adapterOf = ({
  vendor,
  product,
  name,
}: Pick<UsbDevice, 'vendor' | 'product' | 'name'>): Adapter | undefined =>
  ADAPTERS.find(({ usb }) => usb.test(`${vendor}:${product} ${name}`));

/** The values of an option among a runner's arguments, in either spelling. */
export const valuesOf = (args: string[], option: string): string[] =>
  args.flatMap((word, index) =>
    word === option
      ? (args[index + 1] ?? [])
      : word.startsWith(`${option}=`)
        ? word.slice(option.length + 1)
        : [],
  );

/** OpenOCD's script files, as its runner finds them. */
export function openocdScripts({ args, boardDir = '' }: Runners): string[] {
  const named = valuesOf(args.openocd ?? [], '--config');
  return named.length > 0 ? named : [join(boardDir, 'support/openocd.cfg')].filter(readOrEmpty);
}

/** Whether a board comes with this kind of adapter, or is meant to be used with one. Another may work, but is never guessed. */
export function isMadeFor(adapter: Adapter, runners: Runners): boolean {
  const { flashDefault = '', args } = runners;
  if (adapter.isBootloader) return adapter.runners.some((runner) => runner in args);
  if (flashDefault === 'pyocd') return adapter.name === 'CMSIS-DAP';
  if (flashDefault !== 'openocd')
    return adapter === ADAPTERS.find((other) => other.runners.includes(flashDefault));
  return (
    adapter.inScripts?.test(
      [...(args.openocd ?? []), ...openocdScripts(runners).map(readOrEmpty)].join('\n'),
    ) ?? false
  );
}
