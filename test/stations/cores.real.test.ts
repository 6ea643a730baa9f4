// Crashes that only the core tells of, on real QEMU. The firmware prints nothing about them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { needs } from '../support/needs';
import { assertAt, buildBareMetal, crashOf, openLab } from './support/lab';
import { buildPortable, greeting, HANDLERS, PORTABLE } from './support/portable';

const ARM = needs('qemu-system-arm', 'arm-none-eabi-gcc');
/** The board's first core has no FPU, unless it is given one. */
const AN521 = { machine: 'mps2-an521', args: ['-global', 'sse-200.CPU0_FPU=on'] };

function openBench(t, board, config = undefined) {
  const lab = openLab(t, config);
  const build = (flags, source = PORTABLE) =>
    buildPortable(join(lab.dir, 'app.elf'), board, { flags, source });
  const run = (firmware_path, args = {}) =>
    lab.server.call('run_firmware', { firmware_path, expect: ['never'], expect_timeout_s: 20, ...args });
  const crash = async (flags, source = PORTABLE) => {
    const result = await run(build(flags, source));
    assert.deepEqual([result.verdict, result.station], ['crashed', 'qemu'], result.error);
    return result;
  };
  return { build, run, crash };
}

function assertTripped({ fault, error }, source, reason) {
  assert.deepEqual([fault.kind, fault.reason, fault.in_interrupt], ['exception', reason, undefined]);
  assertAt(fault.frames[0], source, 'fault: trip', 'trip');
  assertAt(fault.frames[1], source, 'caller: trip');
  assert.deepEqual(fault.own_frame, fault.frames[0]);
  assert.ok(error.startsWith(`The firmware crashed in trip at ${source}:`), error);
}

for (const board of ['riscv32', 'riscv64']) {
  test(
    `${board}, on the station that its ELF chooses`,
    needs(`qemu-system-${board}`, 'riscv64-unknown-elf-gcc'),
    async (t) => {
      const { build, run, crash } = openBench(t, board);

      await t.test('an illegal instruction gives its cause and its callers', async () => {
        const result = await crash(['-DORDER=1']);
        assertTripped(result, PORTABLE, 'Illegal instruction');
        assert.deepEqual(
          result.fault.frames.map((frame) => frame.function),
          ['trip', 'obey', 'main'],
        );
      });

      await t.test('a call through a null pointer is put at the call', async () => {
        const { fault } = await crash(['-DORDER=2', '-Os']);
        assert.equal(fault.reason, 'Instruction access fault (a call through a null pointer)');
        assertAt(fault.frames[0], PORTABLE, 'fault: pointer', 'obey');
      });

      await t.test('a bad store gives its address', async () => {
        const { fault } = await crash(['-DHANDLER=blinks', '-DSTORE=8'], HANDLERS);
        assert.equal(fault.reason, 'Store/AMO access fault at 0x00000008');
        assertAt(fault.frames[0], HANDLERS, 'fault: store', 'trip');
        assertAt(fault.frames[1], HANDLERS, 'caller: trip', 'work');
      });

      await t.test('a hang is no crash', async () => {
        const { verdict, fault, location } = await run(build(['-DORDER=4']), { expect_timeout_s: 0.3 });
        assert.deepEqual([verdict, fault], ['timeout', null]);
        assertAt(location, PORTABLE, 'fault: hang', 'spin');
      });
    },
  );
}

test(
  'RISC-V trap handlers of every shape',
  needs('qemu-system-riscv32', 'riscv64-unknown-elf-gcc'),
  async (t) => {
    const { build, run, crash } = openBench(t, 'riscv32');
    const stripped = (elf) => {
      execFileSync('riscv64-unknown-elf-strip', [elf]);
      return elf;
    };

    for (const handler of ['jumps', 'jumps_far'])
      await t.test(`one that ${handler}`, async () =>
        assertTripped(
          await crash([`-DHANDLER=${handler}`, '-Os'], HANDLERS),
          HANDLERS,
          'Illegal instruction',
        ),
      );

    await t.test('one in assembly that calls, and has no rule to unwind it by', async () => {
      const { fault } = await crash(['-DHANDLER=calls'], HANDLERS);
      assertAt(fault.own_frame, HANDLERS, 'fault: trip', 'trip');
    });

    await t.test('one whose report has only a number leaves the cause to the core', async () => {
      const { fault } = await crash([
        '-DORDER=1',
        greeting('>>> ZEPHYR FATAL ERROR 0: CPU exception on CPU 0'),
      ]);
      assert.equal(fault.reason, 'Illegal instruction');
    });

    await t.test('none at all', async () => {
      const { fault } = await crash(['-DHANDLER=unset'], HANDLERS);
      assert.equal(fault.kind, 'lockup');
      assert.doesNotMatch(fault.reason, /null pointer/);
    });

    await t.test('an image without symbols gives the cause and the address', async () => {
      const { fault, error } = await run(stripped(build(['-DORDER=1'])));
      assert.match(fault?.reason ?? error, /^Illegal instruction/);
      assert.match(fault.frames[0].address, /^0x8000/);
    });

    await t.test('healthy firmware passes, also after a trap and without symbols', async () => {
      for (const prepare of [(elf) => elf, stripped]) {
        for (const [text, flags, source] of [
          ['hello', []],
          ['survived', ['-DHANDLER=recovers', '-Os'], HANDLERS],
        ]) {
          const { verdict, error } = await run(prepare(build(flags, source)), {
            expect: [text],
            hold_s: 0.1,
          });
          assert.equal(verdict, 'passed', error);
        }
      }
    });
  },
);

test('a Cortex-M33 in secure state with the FPU in use gives its frames', ARM, async (t) => {
  const { crash } = openBench(t, 'an521', { stations: { qemu: { qemu: AN521 } } });
  const reason = 'Usage fault: undefined instruction';
  assertTripped(await crash(['-DORDER=1']), PORTABLE, reason);
  for (const handler of ['blinks', 'sleeps'])
    assertTripped(await crash([`-DHANDLER=${handler}`, '-Os'], HANDLERS), HANDLERS, reason);
});

test('a fault handler that sleeps hides neither the crash nor the stack of its thread', ARM, async (t) => {
  const { crash } = openBench(t, 'lm3s');
  assertTripped(
    await crash(['-DHANDLER=sleeps', '-Os'], HANDLERS),
    HANDLERS,
    'Usage fault: undefined instruction',
  );
});

test('what was typed to crashed firmware does not reach the next boot', ARM, async (t) => {
  const lab = openLab(t, { stations: { qemu: { qemu: {} } } });
  await lab.ok('flash', { firmware_path: buildBareMetal(lab.dir) });
  await lab.ok('console', { expect: 'booted', timeout_s: 60 });
  await lab.ok('console', { send: '1', raw: true, timeout_s: 0 });
  await crashOf(lab);
  // More than the UART holds, so that some of it waits in the emulator.
  await lab.ok('console', { send: 'x'.repeat(100), timeout_s: 0 });
  const { cursor } = await lab.ok('reset');
  await lab.ok('console', { expect: 'booted', timeout_s: 60 });
  const { output } = await lab.ok('console', { cursor, send: '!', raw: true, expect: '!', timeout_s: 60 });
  assert.match(output.replaceAll('tick\n', ''), /^booted\n!/);
});
