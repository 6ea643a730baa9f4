// A station's own commands for inputs and outputs. Two files are the button and the LED of a program.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, writeFiles } from '../support/sandbox';
import { openLab } from './support/lab';

const FOLLOWS_THE_BUTTON = (dir) => `#!/bin/sh
echo up
while sleep 0.01; do cp '${dir}/button' '${dir}/next' && mv '${dir}/next' '${dir}/led'; done
`;

test("steps reach a board through its station's commands", async (t) => {
  const inputs = { sw0: ['sh', '-c', 'echo $0 > new && mv new button', '{value}'] };
  const outputs = { led0: ['cat', 'led'], noisy: ['echo', 'high'], broken: ['false'] };
  const { dir, server } = openLab(t, { stations: { desk: { host: {}, inputs, outputs } } });
  writeFiles(dir, { button: '0\n', led: '0\n', 'board.sh': FOLLOWS_THE_BUTTON(dir) });
  const run = (steps, more = {}) =>
    server.call('run_firmware', { firmware_path: 'board.sh', station: 'desk', steps, ...more });
  const button = () => readFileSync(join(dir, 'button'), 'utf8').trim();

  const sound = await run([
    { press: 'sw0', for: '1s' },
    { check: { led0: true } },
    { check: { led0: false } },
  ]);
  assert.deepEqual([sound.verdict, sound.looked, sound.simulated], ['passed', true, undefined], sound.error);
  const dark = await run([{ check: { led0: true }, within: '200ms' }]);
  assert.deepEqual([dark.verdict, dark.failed_step.seen], ['failed', 'led0=0']);

  const [noisy, broken] = [
    await run([{ check: { noisy: true } }]),
    await run([{ check: { broken: false } }]),
  ];
  assert.deepEqual(
    [noisy.verdict, noisy.code, broken.verdict, broken.code],
    [null, 'STATION_ERROR', null, 'COMMAND_FAILED'],
  );
  for (const step of [{ press: 'sw1' }, { screenshot: true }, { send: 'x', uart: 'link' }]) {
    const refused = await run([step]);
    assert.deepEqual([refused.code, refused.build_id], ['UNSUPPORTED', undefined], refused.error);
  }

  const { build_id } = await run([{ press: 'sw0', for: '1h' }], { background: true });
  await eventually(() => button() === '1');
  await server.call('build_cancel', { build_id });
  await eventually(() => button() === '0', 5000);
});
