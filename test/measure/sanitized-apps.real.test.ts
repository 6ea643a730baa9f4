// sanitize on apps that were not written for it: a sound one with planted bugs, and Zephyr's samples.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { hasModule, realProject } from '../support/real-zephyr';

const HOST = { env: { ZEPHYR_TOOLCHAIN_VARIANT: 'host' } };
const SANITIZED = { board: 'native_sim', sanitize: true };

/** The file, the text that is replaced and its replacement, and a part of the line that the error must name. */
const BUGS = {
  'a count that has lost its lock': ['sampler.c', /k_spinlock_key_t key.*\n\n(.*)\n.*/, '$1', 'backlog--'],
  'a block of the size of its pointer': ['report.c', 'sizeof(*report)', 'sizeof(report)', 'k_heap_alloc'],
  'a report that is logged after it is freed': ['uplink.c', /(LOG_INF.*)\n(.*)/, '$2\n$1', 'report_free('],
  'a product that overflows': ['flow_sensor.c', /1000 \/ (.*);/, '100000000 / ($1 * 100000);', '100000000'],
};

test(
  'real Zephyr: the flow meter draws no report, and each bug in it leads to its line',
  needsZephyr,
  async (t) => {
    const { dir, server } = realProject(t, HOST);
    const run = () => server.call('run_firmware', { ...SANITIZED, app: 'flow_meter', expect: ['status 2'] });
    const sound = await run();
    assert.deepEqual([sound.verdict, sound.instrumented], ['passed', ['memory', 'races']], sound.error);
    for (const [bug, [name, text, replacement, blamed]] of Object.entries(BUGS)) {
      const file = join(dir, 'apps/flow_meter/src', name);
      const original = readFileSync(file, 'utf8');
      const planted = original.replace(text, replacement);
      writeFileSync(file, planted);
      const { verdict, error } = await run();
      writeFileSync(file, original);
      const line = planted.split('\n').findIndex((each) => each.includes(blamed)) + 1;
      assert.equal(verdict, 'crashed', bug);
      assert.match(error, new RegExp(`${name}:${line}\\b`));
    }
  },
);

/** Each shares data with a timer's or a device's interrupt. */
const SAMPLES = {
  'basic/button': {
    board: 'nrf52840dk/nrf52840',
    simulate: true,
    steps: [1, 2].flatMap(() => [{ wait: '50ms' }, { press: 'sw0' }, { expect: 'Button pressed' }]),
    hold_s: undefined,
  },
  'drivers/counter/alarm': { expect: ['!!! Alarm'], hold_s: 5 },
  'drivers/uart/echo_bot': { send: ['hello', 'again'], expect: ['Echo: again'] },
  'subsys/rtio/producer_consumer': { expect: ['read result 0'] },
  'subsys/rtio/sensor_batch_processing': { expect: ['Finished processing'] },
};

for (const [sample, steps] of Object.entries(SAMPLES)) {
  test(
    `real Zephyr: ${sample} draws no report`,
    hasModule('zephyr/samples/subsys/rtio/producer_consumer'),
    async (t) => {
      const { dir, server } = realProject(t, HOST);
      const app = join(dir, 'apps', basename(sample));
      cpSync(join(ZEPHYR_WORKSPACE, 'zephyr/samples', sample), app, { recursive: true });
      const { verdict, error } = await server.call('run_firmware', {
        ...SANITIZED,
        app,
        hold_s: 3,
        ...steps,
      });
      assert.equal(verdict, 'passed', error);
    },
  );
}
