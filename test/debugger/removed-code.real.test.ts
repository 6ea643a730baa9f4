// A breakpoint stops where the user said, or is refused.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { openLab } from '../stations/support/lab';
import { buildPortable } from '../stations/support/portable';
import { needs } from '../support/needs';
import { FIXTURES } from '../support/sandbox';

const SOURCE = `#include <stdint.h>
#include "board.h"
volatile int sink;
unsigned short history[6000];
#define BUSY sink++; sink++; sink++; sink++; sink++; sink++; sink++; sink++;
static void on_error(void) {
  sink = -1; /* never called */
}
static inline __attribute__((always_inline)) void twice(void) {
  sink = 1; /* inlined */
}
void unused(void) {
  BUSY BUSY BUSY BUSY
  sink = 7; /* dropped */
}
int main(void) {
  twice();
  if (0)
    on_error(); /* dead branch */
  /* no statement */
  twice();
  BUSY BUSY BUSY BUSY BUSY BUSY BUSY BUSY
  history[0] = 'a';
  for (;;) sink = history[sink];
}
`;
const lineOf = (comment) => `main.c:${SOURCE.split('\n').findIndex((line) => line.includes(comment)) + 1}`;

test(
  'code that is not in the image is never reached',
  needs('gdb-multiarch', 'arm-none-eabi-gcc', 'qemu-system-arm'),
  async (t) => {
    const { dir, ok, fails } = openLab(t, { stations: { desk: { qemu: {} } } }, { 'main.c': SOURCE });
    const flags = ['-Os', '-ffunction-sections', '-Wl,--gc-sections', `-I${join(FIXTURES, 'portable')}`];
    await ok('flash', {
      firmware_path: buildPortable(join(dir, 'a.elf'), 'lm3s', { source: join(dir, 'main.c'), flags }),
    });
    for (const [break_at, why] of [
      [lineOf('never called'), /no code in the image.*next line with code is \d+, in twice/],
      [lineOf('dead branch'), /no code in the image.*the compiler removed it/],
      [lineOf('dropped'), /The linker dropped its function/],
    ])
      await fails('run_to', { break_at, restart: true }, 'INVALID_ARGUMENTS', why);

    assert.equal(
      (await ok('run_to', { break_at: lineOf('inlined'), hits: 2, restart: true })).stops.length,
      2,
    );
    assert.match(
      (await ok('run_to', { break_at: lineOf('no statement'), restart: true })).note,
      /and chose line/,
    );

    const { values, more } = await ok('eval', { expressions: ['history'] });
    assert.deepEqual([values.history.length, more], [256, ['history[256]@5744']]);
  },
);

test(
  "a sanitizer's report is a crash at the user's line, whether or not it ends the program",
  needs('cc', 'addr2line'),
  async (t) => {
    const source = join(FIXTURES, 'sanitizers/faults.c');
    const { dir, connect } = openLab(t);
    for (const [sanitizer, fault, line, env] of [
      ['undefined', 'u', 12],
      ['address', 'a', 7],
      ['address', 'a', 7, { ASAN_OPTIONS: 'symbolize=0' }],
    ]) {
      execFileSync('cc', [
        '-g',
        '-w',
        `-fsanitize=${sanitizer}`,
        `-DFAULT='${fault}'`,
        source,
        '-o',
        join(dir, 'program'),
      ]);
      const answer = await connect({ env }).server.call('run_firmware', {
        firmware_path: 'program',
        expect: 'saved',
      });
      assert.deepEqual(
        [answer.verdict, answer.fault?.own_frame?.file, answer.fault?.own_frame?.line],
        ['crashed', source, line],
        JSON.stringify(answer),
      );
    }
  },
);
