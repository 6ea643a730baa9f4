import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { TOOLSETS } from '../../src/catalog';
import { fakeWorkspace } from '../support/fake-zephyr';
import { needs } from '../support/needs';
import { FIXTURES, ROOT, tempFolder, writeFiles } from '../support/sandbox';
import { openBrowser } from './support/browser';
import { bearer, send, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { listenOnLoopback } from './support/issuer';

const MARKUP = '<img src=x><b>bold</b>';

/** The records of ended jobs, newest last, as a supervisor leaves them. */
function storedJobs(jobs) {
  const files = jobs.flatMap(({ log = '', ...fields }, index) => {
    const id = `${String(index).padStart(8, '0')}-0000`;
    const time = new Date().toISOString();
    const job = { format: 1, id, kind: 'run', status: 'failed', subject: { app: `app${index}` }, result: {} };
    const rest = { supervisor: {}, progress: { phase: 'done' }, created_at: time, finished_at: time };
    return [
      [`.bringup/jobs/${id}/job.json`, { ...job, ...rest, ...fields }],
      [`.bringup/jobs/${id}/log`, log],
    ];
  });
  return Object.fromEntries(files);
}

/** A module that answers each typed line, and so runs until it is stopped. */
const PROMPT = {
  'bringup.yaml':
    'modules: { prompt: { path: prompt, targets: { default: { command: [cc, main.c, -o, prompt.elf], artifacts: [prompt.elf] } } } }',
  'prompt/main.c': `#include <stdio.h>
int main(void) {
  setbuf(stdout, NULL);
  puts("boot 1");
  for (char line[80]; fgets(line, sizeof line, stdin);) puts("batt=1850");
}`,
};

function copyOfDemo(t) {
  const dir = tempFolder(t);
  cpSync(join(FIXTURES, 'demo'), dir, { recursive: true });
  return dir;
}

async function logIn(page, token) {
  await page.shows(':has(> #login:not([hidden]))', /needs a token/);
  await page.type(token);
  await page.press('Enter');
}

test("the page's files need no token, and come with a strict policy", async (t) => {
  const { url } = await startHttp(t, { tokens: TOKEN_LINES });
  for (const [path, type] of [
    ['/', 'text/html'],
    ['/page/main.mjs', 'text/javascript'],
  ]) {
    const { status, headers } = await send(url + path);
    assert.deepEqual([status, headers['content-type']], [200, `${type}; charset=utf-8`]);
    assert.match(headers['content-security-policy'], /^default-src 'none';.* frame-ancestors 'none'/);
    assert.doesNotMatch(headers['content-security-policy'], /unsafe|\*/);
  }
  assert.equal((await send(url, { path: '/page/../package.json' })).status, 404);
  assert.equal((await send(url, { body: {} })).status, 405);
  assert.equal((await send(url, { headers: { host: 'foreign.example' } })).status, 403);
});

describe('in Chromium', { ...needs('chromium'), concurrency: 2 }, () => {
  test('the page follows the lab by itself, with read tools only, and tells when the server is gone', async (t) => {
    const workspace = fakeWorkspace(t);
    const { url, call, child, exited } = await startHttp(t, { dir: workspace.dir });
    const page = await openBrowser(t);
    await page.visit(url);
    await page.shows('.stations', /host\s+free/);
    await page.shows('.jobs', /show here as they happen/);
    await page.shows('.pipelines', /No pipeline/);

    workspace.hold();
    await call('build', { app: 'hello', board: 'native_sim', background: true });
    await call('station_acquire', { station: 'host', session_id: MARKUP, timeout: 600 });
    void call('station_acquire', { station: 'host', session_id: 'next', wait_s: 600 }).catch(() => {});
    await call('blueprint_start', { kind: 'pipeline', title: MARKUP, preset: 'minimal' });
    await page.shows('.jobs', /building\s+hello[\s\S]*\d+ of \d+/);
    await page.shows('.stations', /1 waiting\s+in use[\s\S]*<b>bold<\/b>\s+(9|10) min \d+ s left/);

    // The focus must outlast the updates that follow.
    for (let tabs = 0; tabs < 2; tabs++) await page.press('Tab');
    workspace.release();
    await call('build', { app: 'hello', board: 'qemu_cortex_m3' });
    await page.shows('.jobs', /built[\s\S]*built/);
    await page.shows('.pipelines', /<b>bold<\/b>[\s\S]*0 of 3 phases done\s+design\s+current/);
    await page.shows('.activity', /host acquire by anonymous/);
    assert.equal(await page.evaluate("document.querySelectorAll('main img, main b').length"), 0);
    await page.press('Enter');
    await page.shows('.job', /hello\s+built\s+Build · native_sim[\s\S]*west build/);

    const called = page.requests().flatMap(({ headers }) => headers['mcp-name'] ?? []);
    const tools = Object.values(TOOLSETS).flat();
    assert.deepEqual(
      new Set(called.map((name) => tools.find((tool) => tool.name === name).access)),
      new Set(['read']),
    );
    assert.equal((await call('station_audit_history', { station: 'host' })).entries.length, 1);

    child.kill();
    await exited;
    await page.shows('#connection', /does not answer. This is how the lab stood at/);
    await startHttp(t, { dir: workspace.dir, args: ['--port', new URL(url).port] });
    await page.shows('#connection', /^Live$/);
    assert.deepEqual(
      page.requests().filter((sent) => !sent.url.startsWith(url)),
      [],
    );
    assert.deepEqual(page.faults(), []);
  });

  test('behind a proxy it asks for a token, explains each job, and fits a phone', async (t) => {
    const dir = tempFolder(t);
    const at = { file: `${dir}/src/${'long/'.repeat(30)}main.c`, line: 13 };
    const crash = {
      verdict: 'crashed',
      fault: { reason: 'Division by zero', frames: [{ function: 'divide', ...at }] },
      diagnostics: [{ severity: 'warning', message: MARKUP, hint: 'Remove it.', ...at }],
      memory: [{ region: 'FLASH', used: 65536, size: 262144 }],
    };
    writeFiles(
      dir,
      storedJobs([
        { result: crash, code: 'RUN_FAILED', log: `${'old line\n'.repeat(30_000)}${MARKUP}\n` },
        { result: { verdict: null }, code: 'STATION_UNREACHABLE' },
        { result: { verdict: 'passed' }, status: 'complete' },
        { supervisor: 'damaged' },
      ]),
    );
    let upstream = '';
    const proxy = createServer((incoming, response) => {
      const { method, headers } = incoming;
      const forward = request(
        upstream + incoming.url.replace('/bench-1', ''),
        { method, headers },
        (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      );
      incoming.pipe(forward.on('error', () => response.destroy()));
    });
    const url = `${await listenOnLoopback(t, proxy)}/bench-1`;
    const server = await startHttp(t, {
      dir,
      tokens: TOKEN_LINES,
      args: ['--public-url', url, '--toolsets', 'base,zephyr'],
    });
    upstream = server.url;

    const page = await openBrowser(t);
    await page.emulate({ width: 360, scheme: 'dark' });
    await page.visit(url);
    await logIn(page, 'wrong');
    await page.shows('#refusal', /it is unknown/);
    await logIn(page, ` ${TOKENS.viewer} `);
    await page.shows('.jobs', /failed[\s\S]*00000003-0000[\s\S]*passed[\s\S]*no verdict[\s\S]*crashed/);
    assert.doesNotMatch(await page.text('main'), /stations|pipelines/i);

    await page.visit(`${url}/#/jobs/00000000-0000`);
    await page.shows('.job', /Division by zero\s+divide\s+src\/long\S+main.c:13/);
    assert.match(
      await page.text('.job'),
      /<b>bold<\/b>\s+Remove it[\s\S]*64 KiB of 256 KiB · 25.0%[\s\S]*end of 263.7 KiB/,
    );
    assert.ok((await page.text('pre')).endsWith(`old line\n${MARKUP}\n`));
    assert.deepEqual(
      await page.evaluate(`({
        markup: document.querySelectorAll('main img, main b').length,
        overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
        ground: getComputedStyle(document.body).backgroundColor,
        stored: document.cookie + localStorage.length,
      })`),
      { markup: 0, overflow: 0, ground: 'rgb(14, 19, 24)', stored: '0' },
    );
    assert.ok(page.requests().every((sent) => sent.url.startsWith(url) && !sent.url.includes(TOKENS.viewer)));

    writeFileSync(server.tokenFile, `first operate ${TOKENS.first}\n`);
    await page.shows('#refusal', /it is unknown/);
    assert.deepEqual([await page.text('main'), page.faults()], ['', []]);
  });

  test(
    'a run shows who started it, when and where, and no lease counts down while it is at work',
    needs('cc'),
    async (t) => {
      const dir = tempFolder(t, PROMPT);
      const server = await startHttp(t, { dir, tokens: TOKEN_LINES });
      const call = (name, input) => server.call(name, input, bearer(TOKENS.first));
      const page = await openBrowser(t);
      await page.visit(server.url);
      await logIn(page, TOKENS.viewer);

      const lease = { station: 'host', session_id: 'desk' };
      await call('station_acquire', { ...lease, timeout: 600 });
      await page.shows('.stations', /first · desk\s+(9|10) min \d+ s left if idle/);
      await call('run_firmware', { ...lease, module_name: 'prompt', expect: 'boot 1' });
      const reading = call('station_console', { ...lease, expect: 'never', timeout_s: 600 });
      await page.shows('.stations', /first · desk\s+renews while in use/);

      const run = { module_name: 'prompt', expect: 'never', expect_timeout_s: 600, background: true };
      const { build_id } = await call('run_firmware', run);
      await page.shows('.jobs', /waiting for station host \(leased as "desk"\)/);
      await call('station_release', { station: 'host', force: true });
      await reading;
      await page.shows('.stations', /first · firmware run\s+until the run ends/);

      await page.visit(`${server.url}/#/jobs/${build_id}`);
      await page.shows('.summary', /running\s+Run · on host[\s\S]*started\s+\d.*\s+by\s+first\s+so far/);
      assert.deepEqual(
        await page.evaluate("[document.title, document.querySelector('.summary time').dateTime]"),
        ['running · prompt · bringup', (await call('build_status')).jobs[0].created_at],
      );
      await call('build_cancel', { build_id });
      await page.shows('title', /^cancelled · prompt · bringup$/);
      assert.deepEqual(page.faults(), []);
    },
  );

  test(
    "a job's page shows its stops, and no advice that is meant for an agent",
    needs('cc', 'gdb'),
    async (t) => {
      const { url, call } = await startHttp(t, { dir: copyOfDemo(t) });
      const run = { module_name: 'logger', watch: 'logger.interval_ms' };
      const { build_id, stops } = await call('run_firmware', { ...run, expect: 'logging every' });
      const failed = await call('run_firmware', { module_name: 'thermostat', expect: 'heater on' });
      assert.match(failed.error, / See diagnostics\.$/);
      const page = await openBrowser(t);
      await page.visit(url);
      await page.shows('.jobs', /build failed[\s\S]*main.c:\d+[\s\S]*passed/);
      assert.doesNotMatch(await page.text('main'), /See /);
      await page.visit(`${url}/#/jobs/${failed.build_id}`);
      await page.shows('.error', /main.c:\d+/);
      assert.doesNotMatch(await page.text('.error'), /See /);

      await page.visit(`${url}/#/jobs/${build_id}`);
      const stop = stops.at(-1);
      const { line } = stop.own_frame ?? stop.frames[0];
      await page.shows(
        '[data-key=Stops]',
        new RegExp(`logger/main.c:${line}\\s+thread 1\\s+${stop.old} → ${stop.new}`),
      );

      for (const [message, shown] of [
        ['It crashed at main.c:13: Bus fault. See fault.', 'It crashed at main.c:13: Bus fault.'],
        [
          '"a. See b." did not appear. See console, or raise expect_timeout_s.',
          '"a. See b." did not appear.',
        ],
        ['It printed "ok; pass 2.".', 'It printed "ok; pass 2.".'],
        ['No board is named; see list_boards.', 'No board is named.'],
        ['The build made no image. Pass one as firmware_path.', 'The build made no image.'],
        ['OpenOCD ended. See its output.', 'OpenOCD ended. See its output.'],
      ]) {
        const plain = `import('./page/words.mjs').then(({ wordingFor }) => wordingFor([]).plain(${JSON.stringify(message)}))`;
        assert.equal(await page.evaluate(plain), shown);
      }
    },
  );

  test("a job's page draws its steps, pins and screenshots", async (t) => {
    const result = {
      verdict: 'failed',
      steps: [
        { step: 'press sw0', state: 'met', at_s: 0.5 },
        { step: `expect "${MARKUP}"`, state: 'failed', at_s: 2 },
        { step: 'reset', state: 'pending' },
      ],
      failed_step: { index: 1, seen: 'batt=1850' },
      timeline: [{ at_s: 1.5, event: 'led0 is off' }],
      simulated: { left_out: [{ name: 'usbd', reason: 'It has no model.' }] },
      vcd: '/elsewhere/pins.vcd',
      screenshots: ['/elsewhere/screenshot-1.png'],
    };
    const signals = {
      led0: [
        [0, 0],
        [500_000, 1],
        [1_500_000, 'open'],
      ],
      'adc.0': [
        [0, 3300],
        [1_000_000, 0],
      ],
    };
    const dir = tempFolder(t, {
      ...storedJobs([{ result }]),
      '.bringup/jobs/00000000-0000/pins.json': { end_us: 2_000_000, signals, console: [[100_000, '21 °C']] },
      '.bringup/jobs/00000000-0000/screenshot-1.png': readFileSync(join(ROOT, 'docs/status-page.png')),
    });
    const page = await openBrowser(t);
    await page.visit(`${(await startHttp(t, { dir })).url}/#/jobs/00000000-0000`);
    await page.shows(
      '[data-key=Steps]',
      /sw0\s+met\s+0.500 s\s+expect "<img.*\s+failed\s+2.000 s\s+Seen instead: batt=1850\s+reset\s+not reached/,
    );
    assert.match(
      await page.text('.job'),
      /Run · simulated[\s\S]*1.500 s\s+led0 is off[\s\S]*adc.0 \(0 to 3300\)[\s\S]*usbd\s+It has no model/,
    );
    const paths = await page.evaluate(
      "[...document.querySelectorAll('.tracks path')].map((path) => [path.getAttribute('d'), path.textContent].join(' ').trim())",
    );
    assert.deepEqual(paths, [
      'M0 22H250V2H750V12H1000',
      'M0 2H500V22H1000',
      'M50 2V22 100 ms: 21 °C',
      'M250 2V22 500 ms: press sw0',
      `M1000 2V22 2.0 s: expect "${MARKUP}"`,
    ]);
    const picture = "document.querySelector('.screenshots img')";
    assert.ok(await page.evaluate(`${picture}.decode().then(() => ${picture}.naturalWidth > 0)`));
    assert.deepEqual(page.faults(), []);
  });

  test("a job's page lists the missed lines, the changed ones first, and both sides of a race", async (t) => {
    const frame = (name, line) => [{ function: name, file: '/app/main.c', line }];
    const result = {
      verdict: 'crashed',
      fault: {
        kind: 'race',
        reason: 'Race on count',
        frames: frame('main', 30),
        other_frames: frame('on_tick', 12),
      },
      runs: { passed: 2, crashed: 1 },
      coverage: {
        changed_missed: { '/app/main.c': ['7'] },
        changed_absent: [`/app/${MARKUP}.c`],
        lines: 20,
        covered: 15,
        missed: { '/app/main.c': ['7', '40-44'] },
      },
    };
    const page = await openBrowser(t);
    await page.visit(
      `${(await startHttp(t, { dir: tempFolder(t, storedJobs([{ result }])) })).url}/#/jobs/00000000-0000`,
    );
    await page.shows(
      '[data-key=Coverage]',
      /15 of 20 lines ran\.\s+changed, did not run\s+\S*main.c\s+7\s+changed.*\s+\S*<img.*\s+not in the image\s+did not run\s+\S*main.c\s+7, 40-44/i,
    );
    assert.match(await page.text('.job'), /2 passed, 1 crashed[\s\S]*main.c:30[\s\S]*on_tick\s+\S*main.c:12/);
    assert.deepEqual(page.faults(), []);
  });

  test("a job's page shows each step as it is met", needs('cc'), async (t) => {
    const dir = tempFolder(t, {
      ...PROMPT,
      'prompt/main.c': `#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void) {
  setbuf(stdout, NULL);
  puts("boot 1");
  while (access(getenv("GO"), F_OK)) usleep(10000);
  puts("batt=1850");
  pause();
}`,
    });
    const { url, call } = await startHttp(t, { dir, env: { GO: join(dir, 'go') } });
    const steps = [{ expect: 'boot 1' }, { match: 'batt=(?<mv>\\d+)' }, { expect: 'never' }, { reset: true }];
    const run = { module_name: 'prompt', steps, expect_timeout_s: 600, background: true };
    const { build_id } = await call('run_firmware', run);
    const page = await openBrowser(t);
    await page.visit(`${url}/#/jobs/${build_id}`);
    await page.shows(
      '[data-key=Steps]',
      /"boot 1"\s+met\s+[\d.]+ s\s+match \S+\s+waiting\s+expect "never"\s+reset/,
    );
    writeFileSync(join(dir, 'go'), '');
    await page.shows('[data-key=Steps]', /match \S+\s+met\s+[\d.]+ s\s+expect "never"\s+waiting/);
    await call('build_cancel', { build_id });
    await page.shows('[data-key=Steps]', /met[\s\S]*met[\s\S]*"never"\s+not met\s+reset\s+not reached/);
  });

  test('only a job that passed something is called passed', async (t) => {
    const jobs = storedJobs([
      { kind: 'tests', status: 'complete', result: { passed: 0, failed: 0, skipped: 3 } },
      { result: { verdict: 'passed' }, code: 'STORAGE_ERROR' },
    ]);
    const page = await openBrowser(t);
    await page.visit((await startHttp(t, { dir: tempFolder(t, jobs) })).url);
    await page.shows('.jobs', /failed\s+app1[\s\S]*none ran\s+app0/);
  });

  test('a long log holds still for a reader who has scrolled back', async (t) => {
    const lines = (from, count) =>
      Array.from({ length: count }, (_, index) => `line ${from + index}\n`).join('');
    const dir = tempFolder(t, storedJobs([{ log: lines(0, 20_000) }]));
    const page = await openBrowser(t);
    await page.visit(`${(await startHttp(t, { dir })).url}/#/jobs/00000000-0000`);
    await page.shows('pre', /line 19999\n$/);
    const inView = () =>
      page.evaluate(
        `((log) => [log.scrollTop, log.offsetTop, log.textContent.slice(0, 40)])(document.querySelector('pre'))`,
      );
    await page.evaluate("document.querySelector('pre').scrollTop = 5000");
    const before = await inView();
    appendFileSync(join(dir, '.bringup/jobs/00000000-0000/log'), lines(20_000, 1000));
    await page.shows('.job', /Paused while you read/);
    assert.deepEqual(await inView(), before);
    await page.evaluate("document.querySelector('pre').scrollTop = 1e9");
    await page.shows('pre', /line 20999\n$/);
  });

  test('Back and a reconnection keep the scroll position and the focus', async (t) => {
    const dir = tempFolder(t, storedJobs(Array.from({ length: 20 }, () => ({}))));
    const { url, child, exited } = await startHttp(t, { dir });
    const page = await openBrowser(t);
    await page.emulate({ height: 400 });
    await page.visit(url);
    await page.shows('.jobs', /app0/);
    await page.shows('.stations', /free/);
    await page.evaluate(`document.querySelector('[href$="00000003-0000"]').focus()`);
    const position = () => page.evaluate('[Math.round(scrollY), document.activeElement.hash]');
    const before = await position();
    assert.ok(before[0] > 400);

    await page.press('Enter');
    await page.shows('.job', /app3/);
    assert.equal(await page.evaluate('scrollY'), 0);
    await page.evaluate('history.back()');
    await page.shows('.jobs', /app0/);
    assert.deepEqual([await position(), await page.text('title')], [before, 'bringup']);

    child.kill();
    await exited;
    await page.shows('#connection', /does not answer/);
    await startHttp(t, { dir, args: ['--port', new URL(url).port] });
    await page.shows('#connection', /^Live$/);
    assert.deepEqual([await position(), page.faults()], [before, []]);
  });

  test('every pipeline can be reached', async (t) => {
    const { url, call } = await startHttp(t);
    for (let count = 1; count <= 60; count++)
      await call('blueprint_start', { kind: 'pipeline', title: `Work ${count}` });
    const page = await openBrowser(t);
    await page.visit(url);
    await page.shows('.pipelines nav', /All 60 pipelines/);
    const seen = new Set();
    for (let first = ''; await page.text('.pipelines nav'); first = await page.text('.pipeline h3')) {
      await page.evaluate("document.querySelector('.pipelines nav a').click()");
      await page.shows('.back + .pipelines h3', new RegExp(`^(?!${first}$)Work`));
      for (const [title] of (await page.text('.pipelines')).matchAll(/Work \d+/g)) seen.add(title);
    }
    assert.deepEqual([seen.size, await page.text('title')], [60, 'Pipelines · bringup']);
  });

  test("the demo's pipeline shows its one gate as closed, open, stale and passed", needs('cc'), async (t) => {
    const dir = copyOfDemo(t);
    const { url, call } = await startHttp(t, { dir });
    const page = await openBrowser(t);
    await page.visit(url);
    await page.shows('.pipeline', /1 of 3 phases done · 0 of 1 gate passed\s+design\s+done\s+implementation/);
    await page.shows('[aria-current=step]', /^implementation\s+current\s+gate closed needs a passing run/);
    const looks = await page.evaluate(
      "[...document.querySelectorAll('.stage')].map((phase) => getComputedStyle(phase, '::before').backgroundColor)",
    );
    assert.equal(new Set(looks).size, 3);

    const source = join(dir, 'thermostat/main.c');
    writeFileSync(source, readFileSync(source, 'utf8').replace('setpoint = 21', 'setpoint = 21;'));
    const runAnd = async (action) => {
      const { build_id } = await call('run_firmware', { module_name: 'thermostat', expect: 'heater on' });
      await call('pipeline_advance', { run_id: 'thermostat', action, evidence: [build_id] });
      return build_id;
    };
    await runAnd('complete_phase');
    await page.shows('[aria-current=step]', /gate open[\s\S]*run passed on host/);
    appendFileSync(source, '// edited\n');
    await page.shows('[aria-current=step]', /gate stale[\s\S]*thermostat\/main.c changed/);
    assert.match(await page.text('.pipeline'), /1 of 3 phases done · 0 of 1 gate passed/);
    const build_id = await runAnd('advance');
    await page.shows(
      '.pipeline',
      /2 of 3 phases done · 1 of 1 gate passed[\s\S]*gate passed[\s\S]*run passed on host/,
    );
    assert.equal(
      await page.evaluate("[...document.querySelectorAll('.pipeline a')].at(-1).hash"),
      `#/jobs/${build_id}`,
    );
    await page.shows('[aria-current=step]', /^verification\s+current$/);

    await call('run_firmware', { module_name: 'thermostat', steps: [{ wait: '1h' }], background: true });
    await call('pipeline_advance', { run_id: 'thermostat', action: 'pause', evidence: ['last'] });
    await call('build_cancel', { build_id: 'last' });
    await page.shows('[aria-current=step]', /run unfinished when recorded/);
  });
});
