// pyOCD's habits, which the stand-in and every real pyOCD at hand must share, and what the product makes of them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { dial } from '../../src/stations/drivers/dial';
import { GdbLink } from '../../src/stations/gdb/link';
import { afterTest, eventually } from '../support/sandbox';
import { FLASH } from './support/chip';
import { startGdbServer } from './support/gdb-server';
import { counterElf, RAM } from './support/images';
import { openLab } from './support/lab';
import { PYOCDS, startPyOcdBoard } from './support/real-servers';

const standIn = (isOld) => async (t) => {
  const mock = Object.assign(await startGdbServer(t, 'pyocd'), { isOld });
  return { gdb: mock.gdb, flash: FLASH, isOld, cutOff: () => Object.assign(mock, { isUnplugged: true }) };
};

const real = (program) => async (t) => {
  const { chip, station } = await startPyOcdBoard(t, program);
  const minor = Number(String(execFileSync(program, ['--version'])).split('.')[1]);
  const cutOff = () => Object.assign(chip, { isProtected: true });
  return { gdb: station.gdb, flash: 0, isOld: minor < 40, cutOff };
};

const SERVERS = [
  ['a stand-in for pyOCD', standIn(false)],
  ['a stand-in for pyOCD before 0.40', standIn(true)],
  ...PYOCDS.map((program, index) => [`real pyOCD ${index + 1}`, real(program)]),
];

async function connect(t, gdb, timeoutS = 30) {
  const socket = await dial(gdb, timeoutS);
  afterTest(t, () => socket.destroy());
  return new GdbLink(socket, 'pyOCD', timeoutS);
}

for (const [name, start] of SERVERS) {
  test(`${name}: its habits`, async (t) => {
    const { gdb, flash, isOld } = await start(t);
    const link = await connect(t, gdb);
    const word = `${(flash + 0x800).toString(16)},4`;
    assert.doesNotMatch(await link.request('qSupported'), /memory-map/);
    assert.match(await link.request('qSupported:xmlRegisters=i386'), /memory-map/);
    await link.monitor('reset halt');

    await link.command(`M${word}:11223344`, 'write');
    assert.equal(await link.request(`m${word}`), '11223344', 'its cache answers');
    await link.monitor('reset halt');
    assert.equal(await link.request(`m${word}`), 'ffffffff', 'flash was never programmed');
    assert.match((await link.tryMonitor('dance')).text, /^Error: /);

    await link.command('QNonStop:1', 'go on answering');
    link.isNonStop = true;
    await link.resume();
    assert.match(await link.request(`m${RAM.toString(16)},4`), /^[0-9a-f]{8}$/);
    await link.interrupt();
    assert.equal(link.running, false);

    await link.command('QNonStop:0', 'stop answering');
    link.isNonStop = false;
    await link.resume();
    await link.close();
    const greet = async () => (await connect(t, gdb, 2)).request('qSupported:xmlRegisters=i386');
    if (isOld) await assert.rejects(greet(), /busy/);
    else await eventually(() => greet().catch(() => false));
  });

  test(`${name}: one run follows another, and a failed reset is an error`, async (t) => {
    const { gdb, flash, cutOff } = await start(t);
    const { ok, fails } = openLab(t, { stations: { desk: { gdb } } }, { 'app.elf': counterElf(flash) });
    for (const _round of [1, 2]) {
      const { verified, image_checked } = await ok('flash', { firmware_path: 'app.elf' });
      assert.deepEqual([verified, image_checked], [true, true]);
      assert.equal((await ok('diagnose')).state, 'running');
      await ok('release');
    }
    await ok('halt');
    cutOff();
    await fails('reset', {}, 'STATION_ERROR', /could not run "reset halt" \(.*Transfer failed/s);
  });
}
