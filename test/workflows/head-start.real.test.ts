// During a build, the next keeper starts the emulator or gdb that the station's last image needed.
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { readOrEmpty } from '../../src/system/files';
import { listProcesses } from '../../src/system/process-table';
import { openLab } from '../stations/support/lab';
import { buildPortable, greeting } from '../stations/support/portable';
import { needs } from '../support/needs';
import { eventually, tempFolder, writeFiles } from '../support/sandbox';

const ARM = needs('arm-none-eabi-gcc', 'qemu-system-arm');
/** It lasts until the test lets it end, and then copies the image that the test has made. */
const BUILD = 'until [ -e ../go ]; do sleep 0.02; done; rm ../go; cp ../next/* .';

const nameOf = (pid) => readOrEmpty(`/proc/${pid}/comm`);
const onLinux = ({ skip }) => ({ skip: skip || (process.platform !== 'linux' && 'It reads /proc') });

function setUp(t, station, board, program) {
  const target = { command: ['sh', '-c', BUILD], artifacts: ['image.elf'] };
  const config = {
    stations: { desk: station },
    modules: { app: { path: 'app', targets: { default: target } } },
  };
  const lab = openLab(t, config, { 'app/README': '' });
  const mark = `HEAD_START=${lab.dir}`;
  const { server, ok } = lab.connect({ env: { HEAD_START: lab.dir } });
  const started = () =>
    listProcesses().filter(
      (status) => status.environment().includes(mark) && nameOf(status.pid).startsWith(program),
    );
  const run = (text) => {
    buildPortable(join(lab.dir, 'next/image.elf'), board, { flags: [greeting(text)] });
    return server.call('run_firmware', { module_name: 'app', station: 'desk', expect: [text] });
  };
  return { dir: lab.dir, ok, run, started, endBuild: () => writeFiles(lab.dir, { go: '' }) };
}

for (const [program, board, station, options] of [
  ['qemu', 'lm3s', { qemu: {} }, ARM],
  ['gdb', 'host', { host: {} }, needs('gdb', 'cc')],
]) {
  test(
    `${program} starts during the build, runs the new image, and ends if the build fails`,
    onLinux(options),
    async (t) => {
      const { dir, run, started, endBuild } = setUp(t, station, board, program);
      endBuild();
      assert.equal((await run('first')).verdict, 'passed');

      const second = run('second');
      await eventually(() => started().length === 1);
      endBuild();
      const { verdict, console } = await second;
      assert.deepEqual([verdict, console.includes('first'), started()], ['passed', false, []]);

      const third = run('third');
      await eventually(() => started().length === 1);
      rmSync(join(dir, 'next'), { recursive: true });
      endBuild();
      assert.equal((await third).verdict, 'build_failed');
      await eventually(() => started().length === 0);
    },
  );

  test(
    `the ${program} that started during the build is the one that is used`,
    onLinux(options),
    async (t) => {
      const { run, started, endBuild, ok } = setUp(t, station, board, program);
      const pids = () => started().map(({ pid }) => pid);
      endBuild();
      await run('first');
      // With the lease held, it stays after the run.
      await ok('acquire', { session_id: 'me' });
      const second = run('second');
      await eventually(() => started().length === 1);
      const early = pids();
      endBuild();
      assert.equal((await second).verdict, 'passed');
      assert.deepEqual(pids(), early);
    },
  );
}

test('an emulator that may read a file of the build waits for its end', onLinux(ARM), async (t) => {
  const data = join(tempFolder(t, { 'data.bin': 'old!' }), 'data.bin');
  const station = { qemu: { args: ['-device', `loader,file=${data},addr=0x30000`] } };
  const { run, endBuild, ok } = setUp(t, station, 'lm3s', 'qemu');
  endBuild();
  await run('first');
  await ok('acquire', { session_id: 'me' });
  const second = run('second');
  await sleep(1000);
  writeFileSync(data, 'new!');
  endBuild();
  assert.equal((await second).verdict, 'passed');
  assert.equal(
    (await ok('memory_read', { address: '0x30000', length: 4 })).data,
    Buffer.from('new!').toString('hex'),
  );
});
