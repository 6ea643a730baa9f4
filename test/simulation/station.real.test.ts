// A simulated board through the whole of a run, with a program that needs no Zephyr.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { headerFor } from '../../src/formats/simulation/build-files';
import { openLab } from '../stations/support/lab';
import { needs } from '../support/needs';
import { FIXTURES, ROOT, writeFiles } from '../support/sandbox';
import { boardOf, NRF, numberOf } from './support';

test('a run leads the simulated clock, whatever stations the config has', needs('gcc', 'gdb'), async (t) => {
  const { dir, server } = openLab(t, { stations: { desk: { board: 'nrf52840dk/nrf52840', gdb: {} } } });
  const [board, host] = [boardOf(NRF), join(ROOT, 'simulation/host')];
  writeFiles(dir, { 'simulated_board.h': `${headerFor(board)}#define GPIO0 ${numberOf(board, 'gpio0')}\n` });
  const sources = [join(FIXTURES, 'portable/simulated_lamp.c'), join(host, 'wire.c')];
  execFileSync('gcc', ['-g', '-I', dir, '-I', host, '-o', join(dir, 'lamp.exe'), ...sources]);
  const run = (steps, more = {}) =>
    server.call('run_firmware', { firmware_path: 'lamp.exe', steps, ...more });

  const sound = await run([
    { expect: 'ready' },
    { wait: '24h' },
    { press: 'sw0', for: '250ms' },
    { check: { led0: true } },
    { expect: 'off' },
    { set: { sw0: true } },
    { reset: true },
    { expect: 'on' },
    { screenshot: true },
  ]);
  assert.equal(sound.verdict, 'passed', sound.error);
  assert.deepEqual(
    sound.steps.map(({ at_s }) => at_s),
    [0, 86_400, 86_400, 86_400.1, 86_400.3, 86_400.3, 86_400.3, 86_400.301, 86_400.301],
  );
  assert.ok(sound.station === 'host' && sound.simulated.outputs.includes('led0'));
  assert.match(readFileSync(sound.vcd, 'utf8'), /#86400100000\n1s\d+\n/);
  assert.equal(readFileSync(sound.screenshots[0], 'latin1').slice(1, 4), 'PNG');

  const unheard = await run([{ press: 'sw2' }, { check: { led0: true } }]);
  assert.deepEqual([unheard.verdict, unheard.failed_step.seen], ['failed', 'led0=0']);
  assert.match(
    unheard.error,
    /sw2 \(gpio0\.24\), which is not configured.* was set, and the firmware never read it/,
  );
  const stuck = await run([{ press: 'sw1' }, { wait: '1s' }], { expect_timeout_s: 1 });
  assert.match(stuck.error, /stopped the simulated clock.* at .*simulated_lamp\.c:\d+/);
  assert.equal(stuck.verdict, 'timeout');
  const misnamed = await run([{ wait: '1s' }, { set: { led0: true } }]);
  assert.deepEqual(
    [misnamed.verdict, misnamed.error.slice(0, 39)],
    [null, 'steps[1]: The board has no input "led0"'],
  );
  const onHardware = await run([{ expect: 'ready' }], { station: 'desk' });
  assert.match(onHardware.error, /desk, which runs no simulation/);
});
