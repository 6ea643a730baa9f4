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
  /** The chip, if the adapter is part of it. */
  chip?: string;
  /** Which of its serial ports is the console, if not the first. -1 is the last. */
  consolePort?: number;
  /** The only kind of console that its port carries, as the devicetree names it, and how to get such a one. */
  carries?: { compatible: string; advice: string };
}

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
    usb: /^(10c4:ea[67]0|1a86:(7523|55d[34])|0403:60(01|1[145]))/,
    runners: ['esp32'],
  },
  // Its first channel is JTAG, as on the ESP-WROVER-KIT.
  { name: 'serial bridge', usb: /^0403:6010/, runners: ['esp32'], consolePort: -1 },
  {
    name: "ESP32's own USB port",
    usb: /^303a:1001/,
    runners: ['esp32'],
    carries: {
      compatible: 'espressif,esp32-usb-serial',
      advice: "Use the board's UART socket, or enable &usb_serial and make it zephyr,console",
    },
  },
  { name: 'UF2 bootloader', usb: /^2e8a:0003/, runners: ['uf2'], isBootloader: true, chip: 'rp2040' },
  { name: 'UF2 bootloader', usb: /^2e8a:000f/, runners: ['uf2'], isBootloader: true, chip: 'rp2350' },
];

export const adapterOf = ({
  vendor,
  product,
  name,
}: Pick<UsbDevice, 'vendor' | 'product' | 'name'>): Adapter | undefined =>
  ADAPTERS.find(({ usb }) => usb.test(`${vendor}:${product} ${name}`));

/** J-Link's tools take the serial number without the zeros that its USB descriptor has. */
export const jlinkSerial = (serial: string): string => serial.replace(/^0+(?=\d+$)/, '');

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

/** The adapters that a board's OpenOCD scripts name. */
function adaptersInScripts(runners: Runners): Adapter[] {
  const text = [...(runners.args.openocd ?? []), ...openocdScripts(runners).map(readOrEmpty)].join('\n');
  const commands = text.replace(/^\s*#.*/gm, '');
  return ADAPTERS.filter(({ inScripts }) => inScripts?.test(commands));
}

/** The board's runners that work through an adapter, with `first` first. An unknown adapter may work with any. */
export function runnersThrough(adapter: Adapter | undefined, runners: Runners, first?: string): string[] {
  const all = [...new Set([first ?? [], Object.keys(runners.args)].flat())];
  if (!adapter) return all;
  const named = adaptersInScripts(runners);
  const isForOther = named.length > 0 && !named.includes(adapter);
  return all.filter((name) => adapter.runners.includes(name) && !(name === 'openocd' && isForOther));
}

/** Whether a board comes with this kind of adapter, or is meant to be used with one. */
export function isMadeFor(adapter: Adapter, runners: Runners): boolean {
  const { flashDefault = '', args } = runners;
  if (adapter.isBootloader) return adapter.runners.some((runner) => runner in args);
  if (flashDefault === 'pyocd') return adapter.name === 'CMSIS-DAP';
  if (flashDefault === 'openocd') return adaptersInScripts(runners).includes(adapter);
  return adapter.runners.includes(flashDefault);
}
