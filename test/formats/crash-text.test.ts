import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findCrashes } from '../../src/formats/console/crash-reader';
import { describeCause } from '../../src/formats/console/fault-cause';
import { wholeLength } from '../../src/formats/console/terminal';
import { cleanConsole, consoleLines } from '../../src/formats/console/text';
import { cortexM } from '../../src/stations/target/arch/cortex-m/core';
import { rounds, seeded } from '../support/fuzz';
import { FIXTURES } from '../support/sandbox';

const recorded = (name) => readFileSync(join(FIXTURES, 'consoles', name));
const textOf = (name) => cleanConsole(recorded(name));
const ASSERTION = 'Assertion failed: zero == 1 (zero was 0)';
const EXPECTED = {
  'assert-nolog.txt': [[ASSERTION, undefined, undefined, 19]],
  'assert.txt': [[ASSERTION, 0x3fb4, 0x4a9, 19]],
  'bad-pointer-call.txt': [['MPU fault: instruction access violation', 0xe0000000, 0x3e9, undefined]],
  'div-zero-nolog.txt': [],
  'div-zero.txt': [['Usage fault: division by zero', 0x3fe, 0x465, undefined]],
  'panic.txt': [['Kernel panic', 0x482, 0x421, undefined]],
  'stack-overflow.txt': [['Usage fault: illegal use of the EPSR', 0, 0x40a9, undefined]],
};
const findFatalErrors = (text) =>
  findCrashes(text).map((report) => ({ ...report, reason: describeCause(report.cause) }));
const summary = (text) =>
  findFatalErrors(text).map(({ reason, pc, link, source }) => [reason, pc, link, source?.line]);

test('each recorded console gives its crash', () => {
  assert.deepEqual(readdirSync(join(FIXTURES, 'consoles')), Object.keys(EXPECTED));
  for (const [name, expected] of Object.entries(EXPECTED)) {
    assert.deepEqual(summary(textOf(name)), expected, name);
    const [report] = findFatalErrors(textOf(name));
    const code = Number(/FATAL ERROR (\d+)/.exec(textOf(name))?.[1]);
    if (code > 4) assert.equal(describeCause(cortexM.faults.zephyrCause(code)), report.reason);
  }
});

test('crashes in a row borrow nothing from each other, and a reboot is noted', () => {
  const text = Object.keys(EXPECTED).map(textOf).join('');
  assert.deepEqual(summary(text), Object.values(EXPECTED).flat());
  assert.deepEqual(
    findFatalErrors(text).map(({ rebooted }) => rebooted),
    [true, true, true, true, true, false],
  );
  const withoutBoot = textOf('div-zero.txt') + textOf('panic.txt').replace(/.*\n/, '');
  assert.deepEqual(summary(withoutBoot), [...EXPECTED['div-zero.txt'], ...EXPECTED['panic.txt']]);
});

test('reads minimal logging and native_sim, and passes over a fault that ztest expected', () => {
  assert.deepEqual(summary(textOf('div-zero.txt').replace(/^.*<err> os:/gm, 'E:')), EXPECTED['div-zero.txt']);
  assert.deepEqual(summary('@ CMAKE_SOURCE_DIR/src/main.c:24\nExiting due to fatal error\n'), [
    ['Fatal error', undefined, undefined, 24],
  ]);
  const expected = textOf('panic.txt').replace(
    /.*Halting system/,
    'Fatal error expected as part of test case.',
  );
  assert.deepEqual(summary(expected), []);
});

test('mutated consoles give bounded reports, and lines that add up to the whole', () => {
  const { pick, mutate } = seeded();
  const tokens = ['\n', '\x1b[', '€', 'ASSERTION FAIL [', '] @ :1', '***** ', '>>> ZEPHYR FATAL ERROR 9: '];
  for (let round = 0; round < rounds(1500); round++) {
    const bytes = mutate(recorded(pick(Object.keys(EXPECTED))), tokens);
    const text = cleanConsole(bytes);
    assert.doesNotMatch(text, /[^\P{Cc}\n\t]/u);
    assert.ok(findFatalErrors(text).every(({ reason }) => reason.length > 0 && reason.length <= 300));
    assert.ok((consoleLines(bytes, 32).at(-1)?.end ?? 0) >= wholeLength(bytes.toString('latin1')));
  }
  for (const token of tokens)
    assert.ok(findFatalErrors(`ASSERTION FAIL @ a:1\n${token.repeat(20_000)}`).length <= 20);
  assert.equal(
    consoleLines(Buffer.from('€'.repeat(100)), 32)
      .map(({ text }) => text)
      .join(''),
    '€'.repeat(100),
  );
});

test("a report is read through the shell's erased prompts, and names an interrupt", () => {
  const lines = [
    'ASSERTION FAIL [gain < 2] @ WEST_TOPDIR/app/main.c:54',
    '\tgain 3 too high',
    '<err> os: >>> ZEPHYR FATAL ERROR 4: Kernel panic on CPU 0',
    '<err> os: Fault during interrupt handling',
  ];
  const printed = lines.map((line) => `\x1b[1;32muart:~$ \x1b[m\x1b[8D\x1b[J${line}\r\n`).join('');
  const [{ reason, inInterrupt }] = findFatalErrors(cleanConsole(Buffer.from(printed)));
  assert.deepEqual([reason, inInterrupt], ['Assertion failed: gain < 2 (gain 3 too high)', true]);
});
