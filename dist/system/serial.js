"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.checkSerialDevice = checkSerialDevice;
exports.openSerial = openSerial;
exports.serialAdvice = serialAdvice;
exports.pulseResetLine = pulseResetLine;
const node_fs_1 = require("node:fs");
const node_stream_1 = require("node:stream");
const failure_1 = require("./failure");
const files_1 = require("./files");
const programs_1 = require("./programs");
const serial_bridge_1 = require("./serial-bridge");
const POLL_MS = 4;
const RAW_8N1 = ['raw', '-echo', '-iexten', 'cs8', '-parenb', '-cstopb', '-crtscts', 'clocal', '-hupcl'];
class SerialPort extends node_stream_1.Duplex {
    file;
    buffer = Buffer.allocUnsafe(16_384);
    constructor(file) {
        super({ allowHalfOpen: false });
        this.file = file;
    }
    attempt(step) {
        if (this.destroyed)
            return;
        try {
            step();
        }
        catch (error) {
            if ((0, failure_1.errorCode)(error) === 'EAGAIN')
                setTimeout(() => this.attempt(step), POLL_MS);
            else
                this.destroy(error);
        }
    }
    _read() {
        this.attempt(() => {
            const length = (0, node_fs_1.readSync)(this.file, this.buffer);
            this.push(length > 0 ? Buffer.from(this.buffer.subarray(0, length)) : null);
        });
    }
    _write(chunk, _encoding, done) {
        let sent = 0;
        this.attempt(() => {
            while (sent < chunk.length)
                sent += (0, node_fs_1.writeSync)(this.file, chunk, sent);
            done();
        });
    }
    _destroy(error, done) {
        (0, node_fs_1.closeSync)(this.file);
        done(error);
    }
}
async function makeRaw(device, baud) {
    const deviceFlag = process.platform === 'linux' ? '-F' : '-f';
    const { ok, stderr } = await (0, programs_1.captureOutput)('stty', [deviceFlag, device, String(baud), ...RAW_8N1], {
        timeoutMs: 5000,
    });
    if (!ok)
        throw new Error(stderr.trim().split('\n')[0]);
}
function checkSerialDevice(device) {
    try {
        (0, node_fs_1.accessSync)(device, node_fs_1.constants.R_OK | node_fs_1.constants.W_OK);
    }
    catch (error) {
        throw (0, failure_1.errorCode)(error) === 'EACCES' ? new Error(`permission denied. ${serialAdvice(device)}`) : error;
    }
    if (!(0, node_fs_1.statSync)(device).isCharacterDevice())
        throw new Error('it is no serial device');
}
async function openSerial(device, baud, pythonFolders = []) {
    if (process.platform === 'win32')
        return (0, serial_bridge_1.bridgeSerial)(device, baud, pythonFolders);
    checkSerialDevice(device);
    await makeRaw(device, baud);
    const file = (0, node_fs_1.openSync)(device, node_fs_1.constants.O_RDWR | node_fs_1.constants.O_NOCTTY | node_fs_1.constants.O_NONBLOCK);
    try {
        if (process.platform !== 'linux')
            await makeRaw(device, baud);
        return new SerialPort(file);
    }
    catch (error) {
        (0, node_fs_1.closeSync)(file);
        throw error;
    }
}
function serialAdvice(device) {
    const gid = String((0, files_1.statOf)(device)?.gid);
    const groups = (0, files_1.readOrEmpty)('/etc/group')
        .split('\n')
        .map((line) => line.split(':'));
    const group = groups.find((fields) => fields[2] === gid)?.[0] ?? 'dialout';
    if (group === 'root')
        return 'It belongs to root. Give it to a group of yours with a udev rule, and plug it in again';
    return `Run "sudo usermod -aG ${group} $USER", and log in again`;
}
const SET_LINES = `import fcntl, os, struct, sys, termios
port = os.open(sys.argv[1], os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
fcntl.ioctl(port, termios.TIOCMBIC, struct.pack('I', termios.TIOCM_DTR))
fcntl.ioctl(port, getattr(termios, sys.argv[2]), struct.pack('I', termios.TIOCM_RTS))`;
async function pulseResetLine(device, env, meanwhile) {
    const setRts = (request) => (0, programs_1.captureOutput)('python3', ['-I', '-c', SET_LINES, device, request], { env, timeoutMs: 5000 });
    if ((await setRts('TIOCMBIS')).ok)
        await meanwhile().finally(() => setRts('TIOCMBIC'));
}
