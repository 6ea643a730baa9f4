import { accessSync, closeSync, constants, openSync, readSync, statSync, writeSync } from 'node:fs';
import { Duplex } from 'node:stream';
import { errorCode } from './failure';
import { readOrEmpty, statOf } from './files';
import { captureOutput, type ProgramOutput } from './programs';
import { bridgeSerial } from './serial-bridge';

const POLL_MS = 4;
const RAW_8N1 = ['raw', '-echo', '-iexten', 'cs8', '-parenb', '-cstopb', '-crtscts', 'clocal', '-hupcl'];

/** It polls the device, since a blocking read could not be cancelled while the device is silent. */
class SerialPort extends Duplex {
  private readonly buffer = Buffer.allocUnsafe(16_384);

  constructor(private readonly file: number) {
    super({ allowHalfOpen: false });
  }

  private attempt(step: () => void): void {
    if (this.destroyed) return;
    try {
      step();
    } catch (error) {
      if (errorCode(error) === 'EAGAIN') setTimeout(() => this.attempt(step), POLL_MS);
      else this.destroy(error as Error);
    }
  }

  override _read(): void {
    this.attempt(() => {
      const length = readSync(this.file, this.buffer);
      this.push(length > 0 ? Buffer.from(this.buffer.subarray(0, length)) : null);
    });
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    let sent = 0;
    this.attempt(() => {
      while (sent < chunk.length) sent += writeSync(this.file, chunk, sent);
      done();
    });
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    closeSync(this.file);
    done(error);
  }
}

async function makeRaw(device: string, baud: number): Promise<void> {
  const deviceFlag = process.platform === 'linux' ? '-F' : '-f';
  const { ok, stderr } = await captureOutput('stty', [deviceFlag, device, String(baud), ...RAW_8N1], {
    timeoutMs: 5000,
  });
  if (!ok) throw new Error(stderr.trim().split('\n')[0]);
}

/** Throws if a device could not be opened. Not for Windows, where a port is no file. */
export function checkSerialDevice(device: string): void {
  try {
    accessSync(device, constants.R_OK | constants.W_OK);
  } catch (error) {
    throw errorCode(error) === 'EACCES' ? new Error(`permission denied. ${serialAdvice(device)}`) : error;
  }
  if (!statSync(device).isCharacterDevice()) throw new Error('it is no serial device');
}

/** Opens a serial device for raw bytes: 8 data bits, no parity, no flow control. Only Windows needs a Python. */
export async function openSerial(
  device: string,
  baud: number,
  pythonFolders: string[] = [],
): Promise<Duplex> {
  if (process.platform === 'win32') return bridgeSerial(device, baud, pythonFolders);
  checkSerialDevice(device);
  // A new tty echoes what it receives while it is open, so stty turns that off before we open it.
  await makeRaw(device, baud);
  const file = openSync(device, constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    // Other systems forget the settings when stty closes the device.
    if (process.platform !== 'linux') await makeRaw(device, baud);
    return new SerialPort(file);
  } catch (error) {
    closeSync(file);
    throw error;
  }
}

/** The cure for a serial device that the user may not open. */
export function serialAdvice(device: string): string {
  const gid = String(statOf(device)?.gid);
  const groups = readOrEmpty('/etc/group')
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

/**
 * Raises RTS alone, which holds an ESP32 in reset, runs `meanwhile` and lowers it again. Node cannot set that line, so
 * Python does. On a port without such lines nothing happens.
 */
export async function pulseResetLine(
  device: string,
  env: NodeJS.ProcessEnv,
  meanwhile: () => Promise<void>,
): Promise<void> {
  const setRts = (request: string): Promise<ProgramOutput> =>
    captureOutput('python3', ['-I', '-c', SET_LINES, device, request], { env, timeoutMs: 5000 });
  if ((await setRts('TIOCMBIS')).ok) await meanwhile().finally(() => setRts('TIOCMBIC'));
}
