import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { describe, test } from 'node:test';
import { TOOLSETS } from '../../src/catalog';
import { fakeWorkspace } from '../support/fake-zephyr';
import { needs } from '../support/needs';
import { tempFolder, writeFiles } from '../support/sandbox';
import { openBrowser } from './support/browser';
import { send, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { listenOnLoopback } from './support/issuer';

const MARKUP = '<img src=x><b>bold</b>';

/** The records of ended jobs, newest last, as a supervisor leaves them. */
function storedJobs(jobs) {
  const files = jobs.flatMap(({ log = '', ...fields }, index) => {
    const id = `0000000${index}-0000`;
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

describe('in Chromium', { ...needs('chromium'), concurrency: true }, () => {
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
    await page.shows('.pipelines', /<b>bold<\/b>[\s\S]*0 of 3 gates passed\s+design\s+running/);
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
    const logIn = async (token) => {
      await page.shows(':has(> #login:not([hidden]))', /needs a token/);
      await page.type(token);
      await page.press('Enter');
    };
    await logIn('wrong');
    await page.shows('#refusal', /it is unknown/);
    await logIn(` ${TOKENS.viewer} `);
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
});
