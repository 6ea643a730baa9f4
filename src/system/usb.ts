// Lists this machine's USB devices. It opens none of them.
import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { tryParseJson } from '../formats/json/value';
import { isFile, listFolder, readOrEmpty } from './files';
import { foldersUpward, isInside, realPath } from './paths';
import { pythonsIn } from './programs';

export interface UsbDevice {
  /** Each four lower-case hex digits. */
  vendor: string;
  product: string;
  name: string;
  serial: string | undefined;
  /** The socket that it is plugged into, such as `1-2.3`. */
  location: string;
  /** Its serial devices, in the order of its interfaces. */
  ports: string[];
  /** The file through which a debug server talks to it. It differs each time that the device appears. Linux only. */
  node?: string;
  /** The name of the drive that it offers, as udev has read it. Linux only. */
  driveLabel?: string;
}

/** A device may call itself anything, and its words go into scripts and onto screens. */
const plainSerial = (text: string | null): string | undefined =>
  text && /^\w[\w.:-]{0,63}$/.test(text) ? text : undefined;
const plainName = (text: string): string =>
  text
    .replace(/[^\p{L}\p{N} ._()/+-]/gu, '')
    .trim()
    .slice(0, 60);

function fromSysfs(root: string): UsbDevice[] {
  const entries = (folder: string): string[] =>
    listFolder(join(root, folder)).map(({ name }) => join(root, folder, name));
  const isDevice = (folder: string): boolean => isFile(join(folder, 'idVendor'));
  const ttys = entries('sys/class/tty')
    .filter((tty) => /^tty(ACM|USB)/.test(basename(tty)))
    .map((tty) => ({ port: join(root, 'dev', basename(tty)), link: realPath(join(tty, 'device')) }))
    .sort((a, b) => a.link.localeCompare(b.link, 'en', { numeric: true }))
    .map(({ port, link }) => ({ port, folder: foldersUpward(link).find(isDevice) }));
  const drives = entries('sys/class/block').map((link) => realPath(link));
  const labelOf = (drive: string): string | undefined => {
    const known = readOrEmpty(join(root, 'run/udev/data', `b${readOrEmpty(join(drive, 'dev')).trim()}`));
    return /^E:ID_FS_LABEL=(\w+)$/m.exec(known)?.[1];
  };
  const folders = [
    ...ttys.flatMap(({ folder }) => folder ?? []),
    ...entries('sys/bus/usb/devices')
      .filter(isDevice)
      .map((link) => realPath(link)),
  ];
  return [...new Set(folders)].map((folder) => {
    const read = (name: string): string => readOrEmpty(join(folder, name)).trim();
    return {
      vendor: read('idVendor'),
      product: read('idProduct'),
      name: plainName(`${read('manufacturer')} ${read('product')}`),
      serial: plainSerial(read('serial')),
      location: basename(folder),
      ports: ttys.filter((tty) => tty.folder === folder).map(({ port }) => port),
      node: read('devnum')
        ? join(root, 'dev/bus/usb', ...['busnum', 'devnum'].map((name) => read(name).padStart(3, '0')))
        : undefined,
      driveLabel: drives
        .filter((drive) => isInside(folder, drive))
        .map(labelOf)
        .find(Boolean),
    };
  });
}

const LIST_PORTS = `import json
from serial.tools.list_ports import comports
print(json.dumps([[p.device, p.vid, p.pid, p.serial_number, p.location, p.product or p.description] for p in comports() if p.vid]))`;

type Port = [
  device: string,
  vendor: number,
  product: number,
  serial: string | null,
  location: string | null,
  name: string | null,
];

/** pyserial, which Zephyr requires, knows how to ask macOS and Windows. It sees only devices that have a serial port. */
export function fromPyserial(pythonFolders: string[]): UsbDevice[] {
  const [python] = pythonsIn(pythonFolders);
  let ports: Port[];
  try {
    const output = execFileSync(python ?? 'python3', ['-I', '-c', LIST_PORTS], {
      encoding: 'utf8',
      timeout: 10_000,
      stdio: 'pipe',
      windowsHide: true,
    });
    ports = (tryParseJson(output) ?? []) as Port[];
  } catch {
    return [];
  }
  const devices = new Map<string, UsbDevice>();
  for (const [port, vendor, product, serial, place, name] of ports.sort((a, b) =>
    `${a[4]} ${a[0]}`.localeCompare(`${b[4]} ${b[0]}`),
  )) {
    const location = place?.split(':')[0] ?? serial ?? port;
    const [vendorId = '', productId = ''] = [vendor, product].map((id) => id.toString(16).padStart(4, '0'));
    const device = devices.get(location) ?? {
      vendor: vendorId,
      product: productId,
      name: plainName(name ?? ''),
      serial: plainSerial(serial),
      location,
      ports: [],
    };
    devices.set(location, { ...device, ports: [...device.ports, port] });
  }
  return [...devices.values()];
}

/** Starting Python takes long enough to be worth remembering its answer for this long. */
const FRESH_MS = 2000;
let remembered: { at: number; devices: UsbDevice[] } | undefined;

/** BRINGUP_USB_ROOT names a folder that stands in for the root of Linux's `/sys` and `/dev`. */
export function usbDevices(pythonFolders: string[]): UsbDevice[] {
  const root = process.env.BRINGUP_USB_ROOT;
  if (root || process.platform === 'linux')
    return fromSysfs(root || '/').sort((a, b) => a.location.localeCompare(b.location));
  if (!remembered || performance.now() - remembered.at > FRESH_MS)
    remembered = { devices: fromPyserial(pythonFolders), at: performance.now() };
  return remembered.devices;
}
