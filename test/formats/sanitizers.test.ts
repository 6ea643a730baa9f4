// fixtures/sanitizers has what gcc 12 and clang 14 printed for the faults of its faults.c.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findCrashes, REPORT_START } from '../../src/formats/console/crash-reader';
import { describeCause } from '../../src/formats/console/fault-cause';
import { FrameReader } from '../../src/stations/target/frames';
import { FIXTURES } from '../support/sandbox';

const FOLDER = join(FIXTURES, 'sanitizers');
const recorded = (name) => readFileSync(join(FOLDER, `${name}.txt`), 'utf8');
const OVERFLOW =
  "UndefinedBehaviorSanitizer: signed integer overflow: 3000000 * 1000 cannot be represented in type 'int'";
const EXPECTED = {
  'clang-leak': ['LeakSanitizer: 80 bytes leaked', 'leak', 9],
  'clang-memcpy': ['AddressSanitizer: memcpy-param-overlap', 'parse', 7],
  'clang-race': ['ThreadSanitizer: data race', 'main', 14],
  'clang-undefined': [OVERFLOW, null, 12],
  'clang-unset': ['MemorySanitizer: use-of-uninitialized-value', 'main', 15],
  'gcc-free': ['AddressSanitizer: attempting double-free', 'main', 17],
  'gcc-leak': ['LeakSanitizer: 120 bytes leaked', 'leak', 9],
  'gcc-memcpy': ['AddressSanitizer: global-buffer-overflow', 'parse', 7],
  'gcc-null': ['AddressSanitizer: SEGV', 'main', 16],
  'gcc-race': ['ThreadSanitizer: data race', 'main', 14],
  'gcc-undefined': [OVERFLOW, null, 12],
};

test("each sanitizer's report is one fatal crash, at the user's line", () => {
  assert.equal(readdirSync(FOLDER).length, Object.keys(EXPECTED).length + 1);
  for (const [name, expected] of Object.entries(EXPECTED)) {
    const [report, ...others] = findCrashes(recorded(name));
    const own = new FrameReader(undefined, {}).ownFrame(report.frames) ?? report.frames[0];
    assert.deepEqual([describeCause(report.cause), own.function, own.line], expected, name);
    assert.deepEqual([report.isFatal, others], [true, []], name);
  }
});

test('a report has begun with its first line, and is fatal once its stack has ended', () => {
  for (const name of ['gcc-memcpy', 'gcc-race', 'clang-unset']) {
    const lines = recorded(name).split('\n');
    const begun = lines
      .slice(
        0,
        lines.findIndex((line) => line.includes('#0 ')),
      )
      .join('\n');
    assert.match(begun, REPORT_START);
    assert.equal(findCrashes(begun)[0].isFatal, false);
  }
});

test('frames keep the spaces in C++ names and in paths, and their place in a module without a symbolizer', () => {
  const [{ frames }] = findCrashes(
    [
      '==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x60 at pc 0x1',
      '    #0 0x10 in Bus::send(char const*, int) /my work/bus.cpp:31:5',
      '    #1 0x20  (/my work/app+0x661) (BuildId: 3d3a)',
    ].join('\n'),
  );
  assert.deepEqual(
    frames.map((frame) => [frame.function, frame.file, frame.line, frame.inModule]),
    [
      ['Bus::send(char const*, int)', '/my work/bus.cpp', 31, undefined],
      [null, null, null, { module: '/my work/app', offset: 0x661 }],
    ],
  );
});

test("a sanitizer's notices are no crash", () => {
  const notices = [
    '==7==WARNING: AddressSanitizer failed to allocate 0x7fffffff bytes',
    "==7==WARNING: ASan doesn't fully support makecontext/swapcontext functions",
    'config: runtime error: none',
  ];
  assert.deepEqual(findCrashes(notices.join('\n')), []);
});
