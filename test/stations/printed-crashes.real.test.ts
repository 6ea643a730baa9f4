// Crashes that only the console tells of, and what a console wait makes of a crash.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { needs } from '../support/needs';
import { FIXTURES, writeFiles } from '../support/sandbox';
import { assertAt, BARE_METAL, buildBareMetal, openLab, serve } from './support/lab';

const textOf = (name) => readFileSync(join(FIXTURES, 'reports', `${name}.txt`), 'utf8');
const BOOT = '*** Booting Zephyr OS ***';
const HOUR = 3600;

/** Runs a host program that prints this, and stays alive. */
function runPrinting(lab, text, expect) {
  writeFiles(lab.dir, {
    'text.txt': text,
    'prints.exe': `#!/bin/sh\ncat '${join(lab.dir, 'text.txt')}'; exec sleep 60\n`,
  });
  return lab.server.call('run_firmware', { firmware_path: 'prints.exe', expect, expect_timeout_s: HOUR });
}

/** A station with a console that repeats what it is sent, and perhaps a debugger. */
async function openEchoingBoard(t, more = {}) {
  const uart = createServer((socket) => socket.pipe(socket));
  return openLab(t, { stations: { desk: { console: await serve(t, uart), ...more } } });
}

test('a report decides a run, also where the firmware reboots again and again', needs('sh'), async (t) => {
  const lab = openLab(t);
  for (const [name, verdict, kind, addresses] of [
    ['xtensa-store', 'crashed', 'exception', ['0x400D0F3A', '0x400D0F5E', '0x400D2B11']],
    ['esp-idf-store', 'crashed', 'exception', ['0x400D5A12', '0x400D5B3D', '0x400E41C3']],
    ['riscv-pointer-nolog', 'crashed', 'exception', ['0xE0000000', '0x80000A68']],
    ['mcuboot-refusal', 'failed', 'image_refused', []],
  ]) {
    for (const boots of [1, 30]) {
      const text = textOf(name).repeat(boots) + (boots > 1 ? `${BOOT}\n` : '');
      const { fault, error, ...result } = await runPrinting(lab, `${text}ready\n`, ['ready']);
      assert.deepEqual(
        [result.verdict, fault?.kind, fault?.frames.map(({ address }) => address)],
        [verdict, kind, addresses],
        `${name}: ${error}`,
      );
      assert.equal(/keeps restarting/.test(error), boots > 1, error);
    }
  }
});

test('a fatal error counts, however much output parts it from the expected text', needs('sh'), async (t) => {
  const flood = `${'.'.repeat(99)}\n`.repeat(6000);
  const fatal = readFileSync(join(FIXTURES, 'consoles/div-zero.txt'), 'utf8');
  const { verdict, fault } = await runPrinting(openLab(t), `${flood}${fatal}${flood}ready\n`, ['ready']);
  assert.deepEqual([verdict, fault.reason], ['crashed', 'Usage fault: division by zero']);
});

test("an ESP32's panic and MCUboot's refusal are put into words", needs('sh'), async (t) => {
  const lab = openLab(t);
  const errorOf = async (name) => (await runPrinting(lab, textOf(name), ['app ready'])).error;
  assert.match(await errorOf('esp-idf-store'), /crashed.*a store through a null pointer/);
  assert.match(await errorOf('mcuboot-refusal'), /refused the image.*key.*slot/);
});

test('a diagnosis between two crashes of a reboot loop tells of the loop', async (t) => {
  const { ok } = await openEchoingBoard(t);
  await ok('console', {
    send: `${textOf('esp-idf-store').repeat(2)}rst:0xc (SW_CPU_RESET) up`,
    expect: ' up\n',
  });
  const { fault, note } = await ok('diagnose');
  assert.equal(fault, null);
  assert.match(note, /crashed and restarted several times, last with: StoreProhibited/);
});

test(
  'a console wait ends at a silent crash, and says where it was',
  needs('qemu-system-arm', 'arm-none-eabi-gcc'),
  async (t) => {
    const lab = openLab(t, { stations: { qemu: { qemu: {} } } });
    await lab.ok('flash', { firmware_path: buildBareMetal(lab.dir) });
    await lab.ok('console', { expect: 'booted', timeout_s: 60 });
    await lab.fails('console', { expect: 'never', timeout_s: 0.3 }, 'TIMEOUT');
    const { fault, output } = await lab.fails(
      'console',
      { send: '1', expect: 'never', timeout_s: HOUR },
      'TARGET_CRASHED',
      /^The firmware crashed in divide at .*: Usage fault: division by zero\. "never" did not appear/,
    );
    assertAt(fault.own_frame, BARE_METAL, 'fault: divide');
    assert.match(output, /dividing/);

    assert.deepEqual((await lab.ok('console', { timeout_s: HOUR })).fault, fault);
    await lab.fails('console', { send: 'x', expect: 'never', timeout_s: HOUR }, 'TARGET_CRASHED');
    assert.equal((await lab.ok('console', { expect: 'dividing' })).matched, true);
    await lab.ok('reset');
    await lab.fails('console', { cursor: 0, expect: 'never', timeout_s: 0.3 }, 'TIMEOUT');
  },
);

test('so does it when a host program dies', async (t) => {
  const lab = openLab(t);
  await lab.ok('flash', { firmware_path: 'echo' });
  await lab.fails(
    'console',
    { send: 'kill SIGSEGV', expect: 'never', timeout_s: HOUR },
    'TARGET_CRASHED',
    /SIGSEGV/,
  );
});

test('a printed crash ends a wait, unless the firmware had outlived it before', async (t) => {
  const { ok, fails } = await openEchoingBoard(t);
  const [never, brief] = [HOUR, 0.3].map((timeout_s) => ({ expect: 'never', timeout_s }));
  await fails('console', { send: textOf('xtensa-store'), ...never }, 'TARGET_CRASHED', /store prohibited/);
  await fails('console', never, 'TARGET_CRASHED');
  await fails('console', { send: 'help', ...brief }, 'TIMEOUT');
  await fails(
    'console',
    { send: textOf('esp-idf-store') + BOOT, ...never },
    'TARGET_CRASHED',
    /StoreProhibited/,
  );
  await fails('console', brief, 'TIMEOUT');
  assert.equal((await ok('console', { send: textOf('xtensa-store'), expect: 'Halting' })).matched, true);
});

test('a wait connects no debugger to healthy firmware', async (t) => {
  let calls = 0;
  const gdb = await serve(
    t,
    createServer(() => calls++),
  );
  const { fails } = await openEchoingBoard(t, { gdb });
  await fails('console', { expect: 'never', timeout_s: 0.4 }, 'TIMEOUT');
  assert.equal(calls, 0);
});
