// Steps on real QEMU, with bare-metal firmware that prints no banner.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAt, openLab } from '../stations/support/lab';
import { buildPortable } from '../stations/support/portable';
import { needs } from '../support/needs';
import { FIXTURES } from '../support/sandbox';

const SOURCE = join(FIXTURES, 'portable/restarts.c');

test(
  'each kind of step, and a silent restart or fault',
  needs('qemu-system-arm', 'arm-none-eabi-gcc', 'gdb-multiarch'),
  async (t) => {
    const lab = openLab(t, { stations: { qemu: { qemu: {} } } });
    const firmware_path = buildPortable(join(lab.dir, 'app.elf'), 'lm3s', { source: SOURCE });
    const run = (...steps) =>
      lab.server.call('run_firmware', { firmware_path, steps: [{ expect: 'first' }, ...steps] });

    const sound = await run(
      { send_hex: 'a5 fe' },
      { expect_hex: 'a6ff' },
      { eval: 'last_byte == 0xfe' },
      { send_hex: '72' },
      { expect_reset: true },
      { expect: 'again' },
      { wait: '50ms' },
      { reset: true },
      { match: '^again$' },
      { eval: 'boots == 3' },
    );
    assert.equal(sound.verdict, 'passed', sound.error);

    const restarted = await run({ send_hex: '72' }, { expect: 'again' });
    assert.deepEqual([restarted.verdict, restarted.failed_step.index], ['failed', 2]);
    const wrong = await run({ send_hex: '81' }, { eval: 'last_byte == 1', within: '300ms' });
    assert.deepEqual([wrong.verdict, wrong.failed_step.seen], ['failed', 'last_byte = 129']);

    const faulted = await run({ send_hex: '66' }, { expect_reset: true }, { expect: 'again' });
    assert.equal(faulted.verdict, 'crashed');
    assertAt(faulted.fault.own_frame, SOURCE, 'fault: trap', 'entry');
  },
);
