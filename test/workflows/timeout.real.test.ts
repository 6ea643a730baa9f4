import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { needsZephyr } from '../support/needs';
import { realProject } from '../support/real-zephyr';
import { writeFiles } from '../support/sandbox';

/** Each bug of the app, and its first cause. One with a line has a comment there. */
const BUGS = {
  DEVICE: 'device_failed',
  STARVED: 'starved',
  WAIT: 'blocked_in_interrupt',
  WORK: 'blocked_queue',
  RETURN: 'main_returned',
  LEVEL: 'log_level',
  DEADLOCK: 'deadlock',
  SLEEP: 'long_sleep',
};
/** native_sim logs at once, and a handler's lock crashes it. */
const ON_A_CORE = { LOCK: 'blocked_in_interrupt', STORM: 'interrupt_storm', DROPPED: 'log_dropped' };
const WITHOUT_LINE = ['RETURN', 'DROPPED'];

for (const [board, bugs] of Object.entries({ qemu_cortex_m3: { ...BUGS, ...ON_A_CORE }, native_sim: BUGS }))
  test(`real Zephyr: a timeout on ${board} leads with its cause`, needsZephyr, async (t) => {
    const { dir, server } = realProject(t);
    const run = (bug, expect_timeout_s) => {
      writeFiles(dir, { 'apps/stalls/src/bug.h': `#define BUG ${bug}\n` });
      return server.call('run_firmware', {
        app: 'stalls',
        board,
        expect: ['upload done: 21.5 C'],
        expect_timeout_s,
      });
    };
    assert.equal((await run('NONE', 60)).verdict, 'passed');
    for (const [bug, kind] of Object.entries(bugs))
      await t.test(bug, async () => {
        const result = await run(bug, 2);
        const [cause] = result.causes ?? [];
        assert.deepEqual([result.verdict, cause?.kind], ['timeout', kind], result.error);
        assert.ok(result.error.includes(cause.sentence) && !result.error.includes('expect_timeout_s'));
        assert.ok(JSON.stringify(result).length < 4096);
        if (!WITHOUT_LINE.includes(bug))
          assert.match(
            readFileSync(cause.file, 'utf8').split('\n')[cause.line - 1],
            new RegExp(`bug: ${bug}`, 'i'),
          );
      });
  });

for (const board of ['qemu_cortex_m3', 'native_sim'])
  test(
    `real Zephyr: a run on ${board} ends at once only if nothing can run again`,
    needsZephyr,
    async (t) => {
      const { dir, server } = realProject(t);
      const run = (code, expect_timeout_s) => {
        writeFiles(dir, { 'apps/hello/src/main.c': `#include <zephyr/kernel.h>\n${code}\n` });
        return server.call('run_firmware', { app: 'hello', board, expect: ['late'], expect_timeout_s });
      };
      const ended = await run('int main(void) { return 0; }', 3600);
      assert.match(ended.error, /stopped for good\. main has returned, and nothing is left that could run\./);

      const timer = `static void late(struct k_timer *t) { printk("late\\n"); }
K_TIMER_DEFINE(timer, late, NULL);
int main(void) { k_timer_start(&timer, K_SECONDS(2), K_NO_WAIT); return 0; }`;
      assert.equal((await run(timer, 60)).verdict, 'passed');

      // RISC-V's clock has a handler of this name.
      const interrupt = `static void timer_isr(const void *unused) { printk("late\\n"); }
int main(void) { IRQ_CONNECT(20, 2, timer_isr, NULL, 0); irq_enable(20); return 0; }`;
      assert.match(
        (await run(interrupt, 2)).error,
        /did not appear in 2 s\. main has returned, and only an interrupt/,
      );
    },
  );

test('real Zephyr: a lock is abandoned only if its owner has ended', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const kindsAfter = async (ending) => {
    writeFiles(dir, {
      'apps/hello/src/main.c': `#include <zephyr/kernel.h>
K_HEAP_DEFINE(pool, 20000);
K_MUTEX_DEFINE(bus);
K_THREAD_STACK_DEFINE(job_stack, 512);
static void work(void *a, void *b, void *c) { k_mutex_lock(&bus, K_FOREVER); ${ending} }
int main(void) {
  k_thread_create(k_heap_alloc(&pool, sizeof(struct k_thread), K_NO_WAIT), job_stack, 512, work, NULL, NULL, NULL, -1, 0, K_NO_WAIT);
  return k_mutex_lock(&bus, K_FOREVER);
}
`,
    });
    const args = { app: 'hello', board: 'qemu_cortex_m3', expect: ['never'], expect_timeout_s: 1 };
    return (await server.call('run_firmware', args)).causes.map(({ kind }) => kind);
  };
  assert.deepEqual(await kindsAfter('k_sleep(K_SECONDS(100)); printk("awake");'), ['long_sleep']);
  assert.deepEqual(await kindsAfter(''), ['abandoned_lock']);
});

const RISCV_PREFIX = process.env.BRINGUP_RISCV_PREFIX;
const needsRiscv = { skip: needsZephyr.skip || (!RISCV_PREFIX && 'BRINGUP_RISCV_PREFIX is not set') };

test(
  'real Zephyr on RISC-V: runaway recursion is an overflow, and a log keeps its calls',
  needsRiscv,
  async (t) => {
    const { dir, server } = realProject(t, {
      env: { ZEPHYR_TOOLCHAIN_VARIANT: 'cross-compile', CROSS_COMPILE: RISCV_PREFIX },
    });
    const run = (bottom) => {
      writeFiles(dir, {
        'apps/hello/src/main.c': `#include <zephyr/kernel.h>
static __noinline int descend(int depth) { volatile int kept = depth; ${bottom}
return descend(depth + 1) + kept; }
int main(void) { printk("go %d\\n", 1); printk("%d done\\n", descend(0)); return 0; }
`,
      });
      return server.call('run_firmware', {
        app: 'hello',
        board: 'qemu_riscv64',
        expect: ['done'],
        expect_timeout_s: 3,
      });
    };
    const endless = await run('if (kept < 0) return 0;');
    assert.deepEqual([endless.verdict, endless.fault?.kind], ['crashed', 'stack_overflow'], endless.error);

    const crash = await run('if (kept == 3) k_panic();');
    const { fault } = await server.call('decode_crash', { text: crash.console, build_id: crash.build_id });
    const calls = ({ frames }) => frames.map((frame) => `${frame.function}:${frame.line}`).slice(0, 5);
    assert.deepEqual(calls(fault), ['descend:2', 'descend:3', 'descend:3', 'descend:3', 'main:4']);
  },
);

test(
  'real Zephyr: frames that an earlier boot left below a stack are only a hint',
  needsZephyr,
  async (t) => {
    const { dir, server } = realProject(t);
    writeFiles(dir, {
      'apps/hello/src/main.c': `#include <zephyr/kernel.h>
K_THREAD_STACK_DEFINE(first_stack, 512);
K_THREAD_STACK_DEFINE(job_stack, 512);
K_THREAD_STACK_DEFINE(last_stack, 512);
static struct k_thread job;
static __noinit volatile int boots;
static __noinline int descend(int depth) { volatile int kept = depth; return depth ? descend(depth - 1) + kept : k_sleep(K_FOREVER); }
static void work(void *a, void *b, void *c) { descend(40); }
int main(void) {
  if (boots++ == 0) k_thread_join(k_thread_create(&job, job_stack, 512, work, first_stack, last_stack, NULL, 1, 0, K_NO_WAIT), K_MSEC(20));
  printk("boot %d\\n", boots);
  return 0;
}
`,
    });
    const run = (...steps) =>
      server.call('run_firmware', {
        app: 'hello',
        board: 'qemu_cortex_m3',
        steps: [{ expect: 'boot 1' }, ...steps, { expect: 'never' }],
      });
    const [now, later] = [await run(), await run({ reset: true })];
    assert.deepEqual([now.verdict, now.fault.kind, later.verdict], ['crashed', 'stack_overflow', 'timeout']);
    assert.match(later.error, /in this boot or an earlier one.*Stack overflow of job_stack/);
  },
);
