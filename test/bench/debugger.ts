import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { findProgram } from '../../src/system/programs';
import { buildPortable, PORTABLE } from '../stations/support/portable';
import { MAIN, writeFiles } from '../support/sandbox';
import { ENV, interleaved, launch, ms, row, timeCall, timed } from './measure';

async function largeArray(dir, server, station) {
  writeFiles(dir, {
    'large.c': `#include "${PORTABLE}"\n__attribute__((section(".noinit"))) uint8_t samples[60000];\n`,
  });
  const firmware_path = buildPortable(join(dir, 'large.elf'), 'lm3s', { source: join(dir, 'large.c') });
  await timeCall(server, 'station_flash', { station, firmware_path });
  const [ours] = await interleaved(11, () =>
    timeCall(server, 'station_eval', { station, expressions: ['samples'] }),
  );
  return row('An array of 60,000 bytes by `station_eval`', ms(ours), '', ['at most', 1000], ours, ' ms');
}

/** The peer reads the same struct from a QEMU of its own. Both cores are halted, since the firmware never sleeps. */
export async function evaluate(dir) {
  const missing = ['gdb-multiarch', 'arm-none-eabi-gcc', 'qemu-system-arm'].find(
    (name) => !findProgram(name),
  );
  if (missing) return `${missing} is not installed`;
  writeFiles(dir, { 'bringup.json': { stations: { desk: { qemu: {} } } } });
  const elf = buildPortable(join(dir, 'firmware.elf'), 'lm3s');
  const server = launch([MAIN], dir);
  const station = 'desk';
  const socket = join(dir, 'gdb.socket');
  const machine = ['-machine', 'lm3s6965evb', '-display', 'none', '-net', 'none', '-kernel', elf];
  const qemu = spawn('qemu-system-arm', [...machine, '-S', '-gdb', `unix:${socket},server=on,wait=off`], {
    stdio: 'ignore',
  });
  const batch = [`target remote ${socket}`, 'print motor', 'disconnect'].flatMap((line) => ['-ex', line]);
  try {
    await timeCall(server, 'station_flash', { station, firmware_path: elf });
    await timeCall(server, 'station_halt', { station });
    const [ours, peer] = await interleaved(
      41,
      () => timeCall(server, 'station_eval', { station, expressions: ['motor'] }),
      () => timed(() => execFileSync('gdb-multiarch', ['--nx', '-batch', elf, ...batch], { env: ENV })),
    );
    const large = await largeArray(dir, server, station);
    return [
      row(
        'A struct by `station_eval`, warm',
        ms(ours),
        `\`gdb -batch\`: ${ms(peer)}`,
        ['at least', 5],
        peer / ours,
      ),
      large,
    ];
  } finally {
    qemu.kill();
    await server.stop();
  }
}
