import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { fakeWorkspace } from '../support/fake-zephyr';
import { counterElf } from './support/images';
import { openLab, serve } from './support/lab';

/** A board whose console says what the flash command, a client of its own, tells it to. */
async function openDesk(t, steps, more = {}) {
  const clients = new Set();
  const console = await serve(
    t,
    createServer({ noDelay: true }, (socket) => {
      clients.add(socket);
      socket.on('data', (data) => {
        for (const other of clients) if (other !== socket) other.write(data);
      });
    }),
  );
  const tool = `const board = require('net').connect(${console.port}, '127.0.0.1').setNoDelay(true);
    (async () => {
      for (const step of ${JSON.stringify(steps)})
        await new Promise((next) => (typeof step === 'number' ? setTimeout(next, step) : board.write(step, next)));
      board.destroy();
    })();`;
  const command = [process.execPath, 'tool.js'];
  const desk = { console, commands: { flash: command, power_cycle: command }, ...more };
  return openLab(t, { stations: { desk } }, { 'tool.js': tool, 'app.elf': counterElf(0x8000000) });
}

const BANNER = '*** Booting Zephyr OS ***\n';
const FLASHING_MS = 2000;

for (const [name, steps, heard] of [
  ['old output', ['old tick\n', FLASHING_MS, 'new\n', 50], 'new\n'],
  ['old output, before firmware that is silent', ['old tick\n', FLASHING_MS], ''],
  ['an old banner', [BANNER, FLASHING_MS, `${BANNER}new\n`, 50], `${BANNER}new\n`],
  ['nothing of firmware that speaks once', [FLASHING_MS, 'ready\n', 300], 'ready\n'],
  [
    'nothing of a bootloader',
    [2 * FLASHING_MS, `${BANNER}swap\n`, 700, BANNER, 50],
    `${BANNER}swap\n${BANNER}`,
  ],
  ['nothing of a boot that it outlasts', ['old\n', FLASHING_MS, BANNER, FLASHING_MS], BANNER],
]) {
  test(`a flash command leaves out ${name}`, async (t) => {
    const lab = await openDesk(t, steps);
    await lab.ok('flash', { firmware_path: 'app.elf' });
    assert.equal((await lab.ok('console')).output, heard);
  });
}

test('so does a power cycle', async (t) => {
  const lab = await openDesk(t, ['old tick\n', FLASHING_MS, 'new\n', 50]);
  await lab.ok('recover');
  assert.equal((await lab.ok('console')).output, 'new\n');
});

test("the old firmware's words pass no run, also where the GDB server is off", async (t) => {
  const server = createServer();
  const gdb = await serve(t, server);
  server.close();
  const lab = await openDesk(t, ['tick\n', FLASHING_MS], { gdb });
  const run = { firmware_path: 'app.elf', expect: ['tick'], expect_timeout_s: 0.2 };
  assert.equal((await lab.server.call('run_firmware', run)).verdict, 'timeout');
});

test('a target that cannot be asked gets no image of another architecture', async (t) => {
  const lab = await openDesk(t, [], { arch: 'riscv' });
  await lab.fails('flash', { firmware_path: 'app.elf' }, 'IMAGE_INVALID', /for arm, and the target is riscv/);
});

test('a flash command that rebuilds the image has not flashed it', async (t) => {
  const flash = [process.execPath, '-e', "require('fs').appendFileSync('app.elf', 'rebuilt')"];
  const lab = await openDesk(t, [], { commands: { flash } });
  await lab.fails('flash', { firmware_path: 'app.elf' }, 'IMAGE_REPLACED', /--no-rebuild/);
});

test('a run on a console that cannot be opened does not blame the firmware', async (t) => {
  const lab = await openDesk(t, [], { console: { device: 'ttyACM9' } });
  const run = { firmware_path: 'app.elf', expect: ['tick'], expect_timeout_s: 0.2 };
  const { code, verdict, error } = await lab.server.call('run_firmware', run);
  assert.deepEqual([code, verdict], ['STATION_UNREACHABLE', null]);
  assert.match(error, /ttyACM9 cannot be opened/);
});

test('west, as a flash command, is the one that builds use', async (t) => {
  const { dir } = fakeWorkspace(t);
  const desk = { commands: { flash: ['west', '--version'] } };
  const lab = openLab(t, { stations: { desk } }, { 'app.elf': counterElf(0x8000000) });
  await lab.connect({ env: { ZEPHYR_WORKSPACE: dir } }).ok('flash', { firmware_path: 'app.elf' });
  const { env } = JSON.parse(readFileSync(join(lab.dir, 'west-calls.jsonl'), 'utf8').split('\n')[0]);
  assert.equal(env.ZEPHYR_BASE, join(dir, 'zephyr'));
});
