// Bugs in an app that was written before the checks. One call must lead to each one's line.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needsZephyr } from '../support/needs';
import { realProject } from '../support/real-zephyr';

/** Each edit is a file, a text and its replacement. The answer must name a line that matches `at`. */
const BUGS = {
  'a thread that polls': {
    edits: [['src/main.c', 'uplink_wait(K_FOREVER);', 'while (uplink_wait(K_NO_WAIT) != 0) {}']],
    at: /while \(uplink_wait/,
  },
  'a lock in an interrupt': {
    edits: [
      [
        'src/sampler.c',
        'sample.millilitres = value.val1;',
        'sample.millilitres = report_lifetime_total() > 99999 ? 0 : value.val1;',
      ],
      ['src/report.c', 'lifetime_total += sample->millilitres;', '$& k_msleep(12);'],
      ['src/report.c', /FOREVER\);(?=\s+int32_t total)/, '$& /* in the handler */'],
    ],
    at: /in the handler/,
  },
  'a work item that waits for another': {
    edits: [
      [
        'src/uplink.c',
        'static void send_reports',
        'K_SEM_DEFINE(awake, 0, 1);\nstatic void wake(struct k_work *work) { k_sem_give(&awake); }\nK_WORK_DEFINE(wake_work, wake);\n$&',
      ],
      [
        'src/uplink.c',
        'LOG_INF("report',
        'k_work_submit_to_queue(&uplink_queue, &wake_work);\nk_sem_take(&awake, K_FOREVER);\n$&',
      ],
    ],
    at: /k_sem_take\(&awake/,
  },
  'a hidden log level': { edits: [['src/main.c', 'LOG_INF("status', 'LOG_DBG("status']], at: /LOG_DBG/ },
  'a buffer too large for its stack': {
    edits: [
      [
        'src/uplink.c',
        /static uint8_t checksum[^}]*}/,
        'static __noinline uint8_t checksum(const char *text)\n{\nuint8_t sum = 0; char frame[1200] = {0}; snprintk(frame, sizeof(frame), "<%s>", text); for (char *at = frame; *at; at++) { sum ^= *at; }',
      ],
    ],
    at: /frame\[1200\]/,
  },
  'a heap leak': {
    edits: [['src/uplink.c', 'report_free(report);', '']],
    args: { budget: ['heap=25%'] },
    at: /k_heap_alloc/,
  },
  'a device that fails': { edits: [['app.overlay', '<450>', '<45>']], at: /flow: flow-sensor/ },
};

test('real Zephyr: planted bugs are led to, and the sound app draws no report', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const run = (args) =>
    server.call('run_firmware', {
      app: 'flow_meter',
      board: 'qemu_cortex_m3',
      expect: ['status 2'],
      expect_timeout_s: 5,
      ...args,
    });
  for (const args of [{}, BUGS['a heap leak'].args]) {
    const { verdict, error, warning } = await run({ ...args, expect_timeout_s: 60 });
    assert.deepEqual([verdict, warning], ['passed', undefined], error);
  }
  for (const [name, { edits, args = {}, at }] of Object.entries(BUGS))
    await t.test(name, async (t) => {
      const sound = new Map();
      t.after(() => sound.forEach((text, path) => void writeFileSync(path, text)));
      for (const [file, from, to] of edits) {
        const path = join(dir, 'apps/flow_meter', file);
        const text = readFileSync(path, 'utf8');
        if (!sound.has(path)) sound.set(path, text);
        assert.notEqual(text.replace(from, to), text);
        writeFileSync(path, text.replace(from, to));
      }
      const { error = '' } = await run(args);
      t.diagnostic(error);
      const [, file = '', line] = /(\S+\.(?:c|overlay)):(\d+)/.exec(error) ?? [];
      assert.match(file && readFileSync(file, 'utf8').split('\n')[Number(line) - 1], at, error);
    });
});
