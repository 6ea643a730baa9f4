import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findCrashes } from '../../src/formats/console/crash-reader';
import { describeCause } from '../../src/formats/console/fault-cause';
import { FIXTURES } from '../support/sandbox';

const textOf = (name) => readFileSync(join(FIXTURES, 'reports', `${name}.txt`), 'utf8');
const summary = (text) =>
  findCrashes(text).map(({ cause, isFatal, pc, link, callers, source }) => {
    assert.ok(isFatal);
    return [describeCause(cause), pc, callers ?? link, source?.line];
  });
const withoutBoot = (text) => text.replace(/.*\n/, '');
const withoutLog = (text) =>
  text.replace(/.*(>>>|Current thread|Halting).*\n/g, '').replace(/^.*<err> os: /gm, '');

const XTENSA = [
  'CPU exception: store prohibited at 0x00000008',
  0x400d0f3a,
  [0x400d0f5e, 0x400d2b11],
  undefined,
];
const DUMPS = {
  'arm-divide-nolog': ['Usage fault: division by zero', 0x3e6, 0x4d1, undefined],
  'arm-panic-nolog': ['Kernel panic', 0x424, 0x4f5, undefined],
  'arm-assert-nolog': ['Assertion failed: zero == 1 (zero was 0)', 0x42a4, 0x46b, 30],
  'riscv-pointer-nolog': ['Instruction Access fault', 0xe0000000, 0x80000a68, undefined],
  'riscv-assert-nolog': ['Assertion failed: zero == 1 (zero was 0)', 0x8000176c, 0x80000aca, 30],
  'riscv-panic-nolog': ['Kernel panic', 0x80000ae6, 0x80000b72, undefined],
};

test("without logging, Zephyr 4's register dump is the report", () => {
  for (const [name, expected] of Object.entries(DUMPS))
    assert.deepEqual(summary(textOf(name)), [expected], name);
  const inOneBoot = Object.keys(DUMPS).map(textOf).map(withoutBoot).join('');
  assert.deepEqual(summary(inOneBoot), Object.values(DUMPS));
});

test('a dump that ztest expected is no crash, and lends nothing to the next', () => {
  const caught = 'Caught system error -- reason 0 1\nFatal error expected as part of test case.\n';
  for (const text of [...Object.keys(DUMPS).map(textOf), withoutLog(textOf('xtensa-store'))]) {
    assert.deepEqual(summary(text + caught), []);
    assert.deepEqual(summary(text + caught + withoutBoot(textOf('riscv-panic-nolog'))), [
      DUMPS['riscv-panic-nolog'],
    ]);
  }
});

test("Zephyr's report on Xtensa, with and without its log and its backtrace", () => {
  const text = textOf('xtensa-store');
  assert.deepEqual(summary(text), [XTENSA]);
  assert.equal(findCrashes(text)[0].thread, 'main');
  assert.deepEqual(summary(withoutLog(text)), [XTENSA]);
  assert.deepEqual(summary(text.replace(/Backtrace.*/, '')), [XTENSA.with(2, 0x400d0f61)]);
  const panic = withoutLog(text)
    .replace('29 (store prohibited)', '63 (zephyr exception)')
    .replace('A2 0 ', 'A2 0x4 ');
  assert.equal(summary(panic)[0][0], 'Kernel panic');
});

test('each way in which ESP-IDF gives up', () => {
  const callers = [0x400d5b3d, 0x400e41c3];
  const text = textOf('esp-idf-store');
  const saying = (words) => summary(text.replace(/Guru.*(?=Backtrace)/s, `${words}\n\n\n`));
  assert.deepEqual(summary(text), [
    ['StoreProhibited: a store through a null pointer at 0x00000008', 0x400d5a12, callers, undefined],
  ]);
  assert.deepEqual(saying('abort() was called at PC 0x400d5b3d on core 0'), [
    ['abort() was called', 0x400d5a0f, callers, undefined],
  ]);
  assert.deepEqual(saying('assert failed: app_main meter.c:12 (gain < 2)'), [
    ['Assertion failed: gain < 2', 0x400d5a0f, callers, 12],
  ]);
  assert.equal(
    saying('***ERROR*** A stack overflow in task meter has been detected.')[0][0],
    'Stack overflow in task meter',
  );
  // The task watchdog prints a backtrace too, and lets the firmware go on.
  assert.deepEqual(saying('E (5305) task_wdt: Task watchdog got triggered.'), []);
});

test('MCUboot refuses an image, or finds none; a bad update alone is no crash', () => {
  const text = textOf('mcuboot-refusal');
  assert.match(summary(text)[0][0], /^The bootloader refused the image/);
  assert.match(summary(text.replace(/.*not valid.*/, ''))[0][0], /^The bootloader found no image/);
  assert.deepEqual(summary(text.replace('primary', 'secondary').replace(/.*Unable.*/, '')), []);
});

test('after 4.3, the fatal error and its thread are printed without logging too', () => {
  const closing =
    '>>> ZEPHYR FATAL ERROR 0: CPU exception on CPU 0\nCurrent thread: 0x20000100 (radio)\nResetting system\n';
  for (const name of ['arm-divide-nolog', 'riscv-pointer-nolog']) {
    assert.deepEqual(summary(textOf(name) + closing), [DUMPS[name]]);
    assert.equal(findCrashes(textOf(name) + closing)[0].thread, 'radio');
  }
});

test('a RISC-V report keeps its call trace, and says whether that is a scan of the stack', () => {
  const text = textOf('riscv-pointer-nolog');
  const [{ trace }, { trace: exact }] = [text, text.replace(/(\d): sp:/g, '$1: fp:')].flatMap(findCrashes);
  assert.deepEqual(
    [trace.sp, trace.entries.length, trace.entries[0]],
    [0x8000b8f0, 4, { at: 0x8000b900, address: 0x80000b6e }],
  );
  assert.deepEqual(exact, { entries: trace.entries });
});
