// A pass means that this image ran. Each case runs through every real debug server that is at hand.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needs } from '../support/needs';
import { writeFiles } from '../support/sandbox';
import { littleEndian } from './support/images';
import { assertAt, openLab } from './support/lab';
import { buildPortable, greeting, LOADER, PORTABLE } from './support/portable';
import { PYOCDS, startOpenOcdBoard, startPyOcdBoard } from './support/real-servers';

const SLOT = 0xc000;
const HEADER_BYTES = 0x200;
const TOOLS = ['qemu-system-arm', 'arm-none-eabi-gcc'];

const convert = (elf, format, to) => execFileSync('arm-none-eabi-objcopy', ['-O', format, elf, to]);

/** As imgtool would, but for the signature, which our loader does not check. */
function sign(elf) {
  const [plain, signed] = ['.bin', '.signed.bin'].map((ending) => elf.replace('.elf', ending));
  convert(elf, 'binary', plain);
  const header = Buffer.concat([littleEndian(4, 0x96f3b83d, 0, HEADER_BYTES)], HEADER_BYTES);
  writeFileSync(signed, Buffer.concat([header, readFileSync(plain), Buffer.from('signature')]));
  return signed;
}

const CASES = {
  async 'new firmware replaces old, run after run'({ run, build }) {
    for (const text of ['first', 'second']) {
      const result = await run({ firmware_path: build('app.elf', text), expect: [text] });
      assert.deepEqual(
        [result.verdict, result.image_checked, result.console],
        ['passed', true, `${text}\n`],
        result.error,
      );
    }
  },

  async "an image that the old firmware never starts does not pass on that one's output"({
    run,
    build,
    lab,
  }) {
    await lab.ok('flash', { firmware_path: build('old.elf', 'hello') });
    const result = await run({ firmware_path: build('app.elf', 'hello', { code: SLOT }), expect: ['hello'] });
    assert.deepEqual([result.code, result.verdict], ['IMAGE_NOT_STARTED', null]);
    assert.match(result.error, /a reset starts the core at 0x0000\w+, outside the image \(0x0000C000 to/);
    await lab.fails('memory_read', { address: 'ticks' }, 'SYMBOL_NOT_FOUND');
  },

  async 'an image for RAM is started at its entry, also by a reset'({ run, build, lab }) {
    await lab.ok('flash', { firmware_path: build('old.elf', 'old') });
    const firmware_path = build('app.elf', 'from RAM', { code: 0x20008000 });
    const result = await run({ firmware_path, expect: ['from RAM'], reject: ['old'] });
    assert.deepEqual([result.verdict, result.image_checked], ['passed', true], result.error);
    await lab.ok('reset');
    assert.equal((await lab.ok('console', { expect: '\n', timeout_s: 60 })).output, 'from RAM\n');
  },

  async 'a signed .bin goes to its slot, and its bootloader starts it'({ run, build, lab }) {
    await lab.ok('flash', {
      firmware_path: build('loader.elf', '', { source: LOADER, flags: [`-DSLOT=${SLOT + HEADER_BYTES}`] }),
    });
    const signed = sign(build('app.elf', 'in slot', { code: SLOT + HEADER_BYTES }));
    const result = await run({ firmware_path: signed, expect: ['in slot'] });
    assert.deepEqual([result.verdict, result.image_checked], ['passed', true], result.error);
    assert.equal((await lab.ok('memory_read', { address: SLOT, length: 4 })).data, '3db8f396');

    writeFiles(lab.dir, { 'lone.signed.bin': readFileSync(signed) });
    await lab.fails(
      'flash',
      { firmware_path: 'lone.signed.bin' },
      'IMAGE_INVALID',
      /signed for MCUboot.*Pass address/,
    );
  },

  async 'a silent crash comes back with its line, and the watch halts no healthy core'({
    run,
    build,
    chip,
    station,
  }) {
    const crash = await run({
      firmware_path: build('app.elf', 'hello', { flags: ['-DORDER=1'] }),
      expect: ['never'],
    });
    assert.deepEqual(
      [crash.verdict, crash.fault.reason],
      ['crashed', 'Usage fault: undefined instruction'],
      crash.error,
    );
    assertAt(crash.fault.own_frame, PORTABLE, 'fault: trip', 'trip');
    assertAt(crash.fault.frames[1], PORTABLE, 'caller: trip', 'obey');

    const firmware_path = build('app.elf', 'hello');
    let halts = Number.NaN;
    chip.on('output', () => {
      halts = chip.halts;
    });
    assert.equal(
      (await run({ firmware_path, expect: ['hello'], hold_s: 1.1, station: 'radio' })).verdict,
      'passed',
    );
    // pyOCD takes the run's traps away only from a halted core, which is done once, at the end.
    assert.equal(chip.halts, halts + (station.gdb.server === 'pyocd' ? 1 : 0));
  },
};

const SERVERS = [
  ['OpenOCD', needs('openocd', ...TOOLS), (t) => startOpenOcdBoard(t)],
  ...PYOCDS.map((program, index) => [
    `pyOCD ${index + 1}`,
    needs(...TOOLS),
    (t) => startPyOcdBoard(t, program),
  ]),
];

for (const [name, options, start] of SERVERS) {
  test(`real ${name} on the modelled nRF52840`, options, async (t) => {
    const { chip, station } = await start(t);
    const lab = openLab(t, {
      stations: { desk: { ...station, start_timeout: 1.5 }, radio: { ...station, halt_to_watch: false } },
    });
    const build = (file, text, { flags = [], ...more } = {}) =>
      buildPortable(join(lab.dir, file), 'nrf52', { flags: [greeting(text), ...flags], ...more });
    const run = async (args) => {
      await lab.ok('release');
      return lab.server.call('run_firmware', { station: 'desk', expect_timeout_s: 60, ...args });
    };
    for (const [title, check] of Object.entries(CASES))
      await t.test(title, () => check({ run, build, lab, chip, station }));
  });
}

test('a server that resets the chip for each client is named, not believed', SERVERS[0][1], async (t) => {
  const { station } = await startOpenOcdBoard(t, ['chip.cpu configure -event gdb-attach { reset halt }']);
  const { dir, ok } = openLab(t, { stations: { desk: station } });
  await ok('flash', { firmware_path: buildPortable(join(dir, 'app.elf'), 'nrf52') });
  await ok('release');
  const { state, note } = await ok('diagnose');
  assert.equal(state, 'unknown');
  assert.match(note, /reset the target when bringup connected.*gdb-attach halt/);
});
