// How firmware ends while gdb is there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { readOrEmpty } from '../../src/system/files';
import { childrenOf, crashOf, openLab } from '../stations/support/lab';
import { buildPortable, PORTABLE } from '../stations/support/portable';
import { needs } from '../support/needs';
import { eventually } from '../support/sandbox';

const CALLBACK = `#include <stdint.h>
#include "board.h"
struct job { void (*handler)(struct job *); } upload;
int main(void) { struct job *volatile next = &upload; next->handler(next); return 0; }
`;

const PROGRAM = `#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
static void hear(int number) { printf("heard %d\\n", number); }
int main(int count, char **words) {
  int order;
  signal(SIGUSR1, hear);
  signal(SIGFPE, hear);
  printf("[%s]\\n", words[1]);
  raise(SIGUSR1);
  raise(SIGFPE);
  scanf("%d", &order);
  if (order == 1) abort();
  return order;
}
`;

test(
  'a call through a null pointer names its object',
  needs('gdb-multiarch', 'arm-none-eabi-gcc', 'qemu-system-arm'),
  async (t) => {
    const lab = openLab(t, { stations: { desk: { qemu: {} } } }, { 'main.c': CALLBACK });
    const options = { source: join(lab.dir, 'main.c'), flags: [`-I${dirname(PORTABLE)}`] };
    await lab.ok('flash', { firmware_path: buildPortable(join(lab.dir, 'a.elf'), 'lm3s', options) });
    const { fault } = await crashOf(lab);
    assert.deepEqual(
      [fault.object, fault.own_frame.line, fault.locals],
      ['upload', 4, { next: '0x20000000' }],
    );
  },
);

test(
  'under gdb a program keeps its arguments, input, signals and exit code',
  needs('gdb', 'cc'),
  async (t) => {
    const word = `it's $(a) "b" >c`;
    const lab = openLab(t, { stations: { desk: { host: { args: [word] } } } }, { 'main.c': PROGRAM });
    const { dir, ok } = lab;
    execFileSync('cc', ['-g', 'main.c', '-o', 'program'], { cwd: dir });
    await ok('flash', { firmware_path: join(dir, 'program') });
    assert.equal((await ok('console', { expect: 'heard 8\n' })).output, `[${word}]\nheard 10\nheard 8\n`);
    assert.equal((await ok('diagnose')).location.own_frame.line, 12);
    await ok('console', { send: '10' });
    assert.equal(await eventually(async () => (await ok('diagnose')).exit_code), 10);

    assert.match(
      (await ok('run_to', { break_at: 'main.c:6', restart: true })).note,
      /at line 6, and chose line 7 in main/,
    );

    await ok('reset');
    await ok('console', { send: '1' });
    const { signal, fault } = await crashOf(lab);
    assert.deepEqual([signal, fault.own_frame.line, fault.locals.order], ['SIGABRT', 13, 1]);
  },
);

const AWAITS_SIGINT = `#include <signal.h>
#include <stdio.h>
int count = 5;
int main(void) {
  sigset_t all;
  int heard;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, 0);
  puts("up");
  sigwait(&all, &heard);
  puts("shutdown");
}
`;

test(
  'a program never hears the debugger, and the end of its gdb is no crash',
  needs('gdb', 'cc'),
  async (t) => {
    const { dir, ok, fails, server, keeperOf } = openLab(
      t,
      { stations: { desk: { host: {} } } },
      { 'main.c': AWAITS_SIGINT },
    );
    execFileSync('cc', ['-g', 'main.c', '-o', 'program'], { cwd: dir });
    const firmware_path = join(dir, 'program');
    const run = await server.call('run_firmware', {
      firmware_path,
      watch: 'count',
      expect: ['shutdown'],
      expect_timeout_s: 1,
    });
    assert.equal(run.verdict, 'timeout');

    await ok('flash', { firmware_path });
    await ok('console', { expect: 'up' });
    assert.deepEqual((await ok('eval', { expressions: ['count'] })).values, { count: 5 });
    assert.equal((await ok('diagnose')).location.own_frame.line, 10);

    const gdb = childrenOf(keeperOf('desk')).find(({ pid }) =>
      readOrEmpty(`/proc/${pid}/comm`).startsWith('gdb'),
    );
    process.kill(gdb.pid, 'SIGKILL');
    await eventually(async () => (await ok('diagnose')).state === 'off');
    await fails('eval', { expressions: ['count'] }, 'TARGET_OFF', /ended with its gdb/);
  },
);
