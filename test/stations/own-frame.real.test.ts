// Whose code a place is in, and which thread is there.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { isOwnCode } from '../../src/stations/target/own-code';
import { needs } from '../support/needs';
import { FIXTURES, tempFolder } from '../support/sandbox';
import { assertAt, openLab } from './support/lab';
import { buildPortable } from './support/portable';

const ARM = needs('qemu-system-arm', 'arm-none-eabi-gcc');
const WORKSPACE = { '.west/config': '', 'zephyr/Kconfig.zephyr': '', 'deps/cmsis/zephyr/module.yml': '' };

test("Zephyr, its modules, toolchains and generated files are not the user's code", (t) => {
  const own = ['product/app/src/main.c', 'product/drivers/motor.c', 'common/crc.c'];
  const foreign = [
    'zephyr/kernel/mutex.c',
    'deps/cmsis/cmsis_gcc.h',
    'product/app/build/zephyr/isr_tables.c',
    'out/zephyr/include/generated/syscalls/kernel.h',
  ];
  const sample = 'zephyr/samples/blinky/src/main.c';
  const files = Object.fromEntries(
    [...own, ...foreign, sample, 'product/zephyr/module.yml'].map((name) => [name, '']),
  );
  const dir = tempFolder(t, { ...WORKSPACE, ...files });
  const origin = { appDir: join(dir, 'product/app'), imagePath: join(dir, 'out/zephyr/zephyr.elf') };
  assert.deepEqual(
    [...own, ...foreign].filter((name) => isOwnCode(join(dir, name), origin)),
    own,
  );

  const unknown = { appDir: undefined, imagePath: '/downloads/app.elf' };
  assert.ok(isOwnCode(join(dir, sample), unknown));
  const elsewhere = [
    '/ci/app/src/main.c',
    '/ci/zephyr/kernel/sched.c',
    '/ci/modules/hal/nrfx.c',
    '/usr/include/string.h',
  ];
  assert.deepEqual(
    elsewhere.filter((file) => isOwnCode(file, unknown)),
    ['/ci/app/src/main.c'],
  );
});

/** It has as much of Zephyr's kernel as names a thread. */
const APP = `#include <stdint.h>
#include "board.h"
#include "../deps/cmsis/cmsis_gcc.h"
struct k_thread { char bytes[64]; } z_main_thread, workers[3];
struct k_thread *_kernel = workers + 2;
__asm__(".global ___cpu_t_current_OFFSET; .set ___cpu_t_current_OFFSET, 0");
int main(void)
{
	vendor_call(); /* call */
}
`;

test("the sentence leads with the user's frame, and names a hung core's thread", ARM, async (t) => {
  const lab = openLab(t, undefined, {
    ...WORKSPACE,
    'deps/cmsis/cmsis_gcc.h':
      'static inline __attribute__((always_inline)) void vendor_call(void) { __asm__ volatile(CODE); }\n',
    'app/main.c': APP,
  });
  const source = join(lab.dir, 'app/main.c');
  const run = (code, expect_timeout_s) => {
    const flags = [`-DCODE="${code}"`, `-I${join(FIXTURES, 'portable')}`];
    const firmware_path = buildPortable(join(lab.dir, 'app.elf'), 'lm3s', { source, flags });
    return lab.server.call('run_firmware', { firmware_path, expect: ['never'], expect_timeout_s });
  };

  const { fault, location, error } = await run('udf #0', 60);
  assert.deepEqual(
    [fault.frames[0].function, location.function, fault.thread],
    ['vendor_call', 'vendor_call', 'workers[2]'],
  );
  assertAt(fault.own_frame, source, 'call', 'main');
  assert.deepEqual(location.own_frame, fault.own_frame);
  assert.ok(
    error.startsWith(`The firmware crashed in main at ${source}:9, inside vendor_call: Usage fault`),
    error,
  );

  const hang = await run('b .', 0.3);
  assert.equal(hang.thread, 'workers[2]');
  assert.ok(
    hang.error.includes(`Thread workers[2] is in main at ${source}:9, inside vendor_call.`),
    hang.error,
  );
});
