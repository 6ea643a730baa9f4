import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '../../support/sandbox';
import { runUntilEnd } from './real-servers';

export const J_LINK = { idVendor: '1366', idProduct: '1051', manufacturer: 'SEGGER', product: 'J-Link' };
export const ST_LINK = {
  idVendor: '0483',
  idProduct: '374b',
  manufacturer: 'STMicroelectronics',
  product: 'STM32 STLink',
};
export const NUCLEO_F411RE = { ...ST_LINK, drive: 'NOD_F411RE' };
export const PICO_PROBE = {
  idVendor: '2e8a',
  idProduct: '000c',
  manufacturer: 'Raspberry Pi',
  product: 'Debug Probe (CMSIS-DAP)',
};
export const BRIDGE = {
  idVendor: '10c4',
  idProduct: 'ea60',
  product: 'CP2102 USB to UART Bridge Controller',
  serial: '0001',
};
export const MOUSE = { idVendor: '046d', idProduct: 'c077', product: 'Mouse' };

/** Linux's /sys and /dev as they show USB devices, in a folder. `env` points the product at it. */
export function usbTree(t) {
  const root = tempFolder(t);
  for (const folder of ['sys/class/tty', 'sys/class/block', 'sys/bus/usb/devices', 'dev'])
    mkdirSync(join(root, folder), { recursive: true });
  let devnum = 1;

  /** `ttys` are the names of its serial ports. The first is a pseudo-terminal wired to the TCP port `uart`, if that is given. */
  async function plug(location, { drive, ...attributes }, ttys = [], uart = undefined) {
    const folder = join(root, 'sys/devices/pci0/usb1', location);
    const lines = Object.entries({ ...attributes, busnum: 1, devnum: ++devnum }).map(([name, value]) => [
      name,
      `${value}\n`,
    ]);
    const ends = uart && [`pty,link=${join(root, 'dev', ttys[0])}`, `tcp:127.0.0.1:${uart.port},nodelay`];
    const socat = ends && (await runUntilEnd(t, 'socat', ['-d', '-d', ...ends], /starting data transfer/));
    writeFiles(folder, Object.fromEntries(lines));
    symlinkSync(folder, join(root, 'sys/bus/usb/devices', location));
    if (drive) {
      const disk = `${location}:1.1/host0/target0:0:0/0:0:0:0/block/sd${devnum}`;
      writeFiles(folder, { [`${disk}/dev`]: `8:${devnum}\n` });
      writeFiles(root, { [`run/udev/data/b8:${devnum}`]: `E:ID_FS_LABEL=${drive}\nE:ID_FS_TYPE=vfat\n` });
      symlinkSync(join(folder, disk), join(root, 'sys/class/block', `sd${devnum}`));
    }
    for (const [index, tty] of ttys.entries()) {
      // A bridge's port lies one folder deeper than a modem's.
      const device = join(folder, `${location}:1.${2 * index}`, tty.startsWith('ttyUSB') ? tty : '');
      mkdirSync(device, { recursive: true });
      mkdirSync(join(root, 'sys/class/tty', tty));
      symlinkSync(device, join(root, 'sys/class/tty', tty, 'device'));
    }
    return function unplug() {
      socat?.child.kill();
      const paths = [
        join(root, 'sys/bus/usb/devices', location),
        ...ttys.map((tty) => join(root, 'sys/class/tty', tty)),
        folder,
      ];
      for (const path of paths) rmSync(path, { recursive: true });
    };
  }
  return { root, plug, env: { BRINGUP_USB_ROOT: root } };
}
