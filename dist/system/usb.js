"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.fromPyserial = fromPyserial;
exports.usbDevices = usbDevices;
const node_child_process_1 = require("node:child_process");
const node_path_1 = require("node:path");
const value_1 = require("../formats/json/value");
const files_1 = require("./files");
const paths_1 = require("./paths");
const programs_1 = require("./programs");
const plainSerial = (text) => text && /^\w[\w.:-]{0,63}$/.test(text) ? text : undefined;
const plainName = (text) => text
    .replace(/[^\p{L}\p{N} ._()/+-]/gu, '')
    .trim()
    .slice(0, 60);
function fromSysfs(root) {
    const entries = (folder) => (0, files_1.listFolder)((0, node_path_1.join)(root, folder)).map(({ name }) => (0, node_path_1.join)(root, folder, name));
    const isDevice = (folder) => (0, files_1.isFile)((0, node_path_1.join)(folder, 'idVendor'));
    const ttys = entries('sys/class/tty')
        .filter((tty) => /^tty(ACM|USB)/.test((0, node_path_1.basename)(tty)))
        .map((tty) => ({ port: (0, node_path_1.join)(root, 'dev', (0, node_path_1.basename)(tty)), link: (0, paths_1.realPath)((0, node_path_1.join)(tty, 'device')) }))
        .sort((a, b) => a.link.localeCompare(b.link, 'en', { numeric: true }))
        .map(({ port, link }) => ({ port, folder: (0, paths_1.foldersUpward)(link).find(isDevice) }));
    const drives = entries('sys/class/block').map((link) => (0, paths_1.realPath)(link));
    const labelOf = (drive) => {
        const known = (0, files_1.readOrEmpty)((0, node_path_1.join)(root, 'run/udev/data', `b${(0, files_1.readOrEmpty)((0, node_path_1.join)(drive, 'dev')).trim()}`));
        return /^E:ID_FS_LABEL=(\w+)$/m.exec(known)?.[1];
    };
    const folders = [
        ...ttys.flatMap(({ folder }) => folder ?? []),
        ...entries('sys/bus/usb/devices')
            .filter(isDevice)
            .map((link) => (0, paths_1.realPath)(link)),
    ];
    return [...new Set(folders)].map((folder) => {
        const read = (name) => (0, files_1.readOrEmpty)((0, node_path_1.join)(folder, name)).trim();
        return {
            vendor: read('idVendor'),
            product: read('idProduct'),
            name: plainName(`${read('manufacturer')} ${read('product')}`),
            serial: plainSerial(read('serial')),
            location: (0, node_path_1.basename)(folder),
            ports: ttys.filter((tty) => tty.folder === folder).map(({ port }) => port),
            node: read('devnum')
                ? (0, node_path_1.join)(root, 'dev/bus/usb', ...['busnum', 'devnum'].map((name) => read(name).padStart(3, '0')))
                : undefined,
            driveLabel: drives
                .filter((drive) => (0, paths_1.isInside)(folder, drive))
                .map(labelOf)
                .find(Boolean),
        };
    });
}
const LIST_PORTS = `import json
from serial.tools.list_ports import comports
print(json.dumps([[p.device, p.vid, p.pid, p.serial_number, p.location, p.product or p.description] for p in comports() if p.vid]))`;
function fromPyserial(pythonFolders) {
    const [python] = (0, programs_1.pythonsIn)(pythonFolders);
    let ports;
    try {
        const output = (0, node_child_process_1.execFileSync)(python ?? 'python3', ['-I', '-c', LIST_PORTS], {
            encoding: 'utf8',
            timeout: 10_000,
            stdio: 'pipe',
            windowsHide: true,
        });
        ports = ((0, value_1.tryParseJson)(output) ?? []);
    }
    catch {
        return [];
    }
    const devices = new Map();
    for (const [port, vendor, product, serial, place, name] of ports.sort((a, b) => `${a[4]} ${a[0]}`.localeCompare(`${b[4]} ${b[0]}`))) {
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
const FRESH_MS = 2000;
let remembered;
function usbDevices(pythonFolders) {
    const root = process.env.BRINGUP_USB_ROOT;
    if (root || process.platform === 'linux')
        return fromSysfs(root || '/').sort((a, b) => a.location.localeCompare(b.location));
    if (!remembered || performance.now() - remembered.at > FRESH_MS)
        remembered = { devices: fromPyserial(pythonFolders), at: performance.now() };
    return remembered.devices;
}
