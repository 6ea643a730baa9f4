// Many users at once on real labgrid. Each place is a QEMU, whose serial port is the place's.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needs } from '../support/needs';
import { tempFolder } from '../support/sandbox';
import { withHelpers } from './support/labgrid/lab';
import { freePort, LABGRID, startRealLab } from './support/labgrid/real';
import { buildPortable, greeting } from './support/portable';
import { runUntilEnd } from './support/real-servers';

const skip =
  (!LABGRID && 'BRINGUP_LABGRID is not set') || needs('qemu-system-arm', 'gdb-multiarch', 'socat').skip;

async function startQemuPlace(t, name) {
  const [port, gdbPort] = [await freePort(t), await freePort(t)];
  const args = [
    '-machine',
    'lm3s6965evb',
    '-display',
    'none',
    '-net',
    'none',
    '-S',
    '-gdb',
    `tcp:127.0.0.1:${gdbPort}`,
  ];
  await runUntilEnd(
    t,
    'qemu-system-arm',
    [...args, '-serial', `tcp:127.0.0.1:${port},server=on`],
    /waiting for connection/,
  );
  return { name, tags: { board: 'lm3s' }, uart: { host: '127.0.0.1', port }, gdbPort };
}

test('real labgrid: 20 runs from 4 projects share 2 places with a colleague', { skip }, async (t) => {
  const places = [await startQemuPlace(t, 'one'), await startQemuPlace(t, 'two')];
  const lab = withHelpers(await startRealLab(t, places));
  const uses = join(tempFolder(t), 'uses');
  const flash = `#!/bin/sh
echo "$LG_PLACE begin $LG_USERNAME" >>${uses}
case $LG_PLACE in one) port=${places[0].gdbPort};; two) port=${places[1].gdbPort};; esac
gdb-multiarch -nx -batch "$1" -ex "target remote 127.0.0.1:$port" -ex load \\
  -ex 'set $sp = *(int *)0' -ex 'set $pc = *(int *)4 & ~1' -ex 'set $xpsr = 0x1000000' -ex detach || exit
echo "$LG_PLACE end $LG_USERNAME" >>${uses}\n`;

  let left = 20;
  const work = async (name) => {
    const commands = { flash: ['./flash', '{firmware_path}'] };
    const { dir, server } = lab.open(t, { tags: { board: 'lm3s' } }, { commands }, { flash });
    const firmware_path = buildPortable(join(dir, 'app.elf'), 'lm3s', { flags: [greeting(name)] });
    for (let round = 0; round < 5; round++, left--) {
      const run = await server.call('run_firmware', {
        firmware_path,
        station: 'rack',
        expect: [name],
        wait_s: 300,
      });
      assert.deepEqual([run.verdict, run.console], ['passed', `${name}\n`], `${run.error} ${run.output}`);
    }
  };
  const colleague = async () => {
    while (left > 0) {
      const token = /LG_TOKEN=(\w+)/.exec((await lab.client('reserve', '--shell', 'board=lm3s')).stdout)[1];
      const place = /main: (\w+)/.exec(
        (await lab.client('wait', token)).stdout.split('allocations').at(-1),
      )[1];
      await lab.client('-p', place, 'acquire');
      appendFileSync(uses, `${place} begin colleague\n`);
      await lab.client('cancel-reservation', token);
      appendFileSync(uses, `${place} end colleague\n`);
      await lab.client('-p', place, 'release');
    }
  };
  const runs = Promise.all(['alpha', 'beta', 'gamma', 'delta'].map(work)).finally(() => {
    left = 0;
  });
  await Promise.all([runs, colleague()]);

  assert.deepEqual([await lab.holders(), await lab.reservations()], [[], 0]);
  const lines = readFileSync(uses, 'utf8').split(/^/m);
  for (const { name } of places) {
    const ofPlace = lines.filter((line) => line.startsWith(name));
    assert.match(ofPlace.join(''), /^(?:\w+ begin (\S+)\n\w+ end \1\n)+$/);
    t.diagnostic(
      `${name}: ${ofPlace.length / 2} holds, ${ofPlace.filter((line) => /colleague/.test(line)).length / 2} by the colleague`,
    );
  }
});
