import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterTest, eventually } from '../../support/sandbox';
import { FLASH } from './chip';
import { IDCODE, startDebugPort } from './debug-port';
import { serve } from './lab';

/** Runs a program until the test ends, and waits for its stderr to match. */
export async function runUntilEnd(t, program, args, ready, stdio = ['ignore', 'ignore', 'pipe']) {
  const child = spawn(program, args, { stdio });
  const exited = once(child, 'exit');
  afterTest(t, () => child.kill('SIGKILL') && exited);
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const match = await eventually(() => ready.exec(log) ?? child.exitCode !== null);
  if (match === true) throw new Error(log);
  return { child, match };
}

/** Real OpenOCD, with its STM32F1 flash driver, on a model of that chip. */
export async function startOpenOcd(t) {
  const { chip, host, port } = await startDebugPort(t);
  const script = [
    'bindto 127.0.0.1; gdb_port 0; telnet_port disabled; tcl_port disabled',
    `adapter driver remote_bitbang; remote_bitbang host ${host}; remote_bitbang port ${port}`,
    `transport select jtag; jtag newtap chip cpu -irlen 4 -expected-id ${IDCODE}`,
    'dap create chip.dap -chain-position chip.cpu; target create chip.cpu cortex_m -dap chip.dap',
    `cortex_m reset_config sysresetreq; flash bank chip.flash stm32f1x ${FLASH} 0 0 0 chip.cpu`,
  ];
  const args = script.flatMap((line) => ['-c', line]);
  const { match } = await runUntilEnd(t, 'openocd', args, /Listening on port (\d+) for gdb/);
  return { chip, gdb: { host, port: Number(match[1]), server: 'openocd' } };
}

/** A QEMU that the product does not own. It is handed a listening socket, so no port is raced for. */
export async function startQemu(t, kernel) {
  const listener = createServer();
  const endpoint = await serve(t, listener);
  const gdb = ['-chardev', 'socket,id=gdb,fd=3,server=on,wait=off,nodelay=on', '-gdb', 'chardev:gdb'];
  const args = ['-machine', 'lm3s6965evb', '-display', 'none', '-net', 'none', '-kernel', kernel, ...gdb];
  await runUntilEnd(t, 'qemu-system-arm', args, /^/, ['ignore', 'ignore', 'pipe', listener._handle.fd]);
  listener.close();
  return { gdb: { ...endpoint, server: 'qemu' } };
}
