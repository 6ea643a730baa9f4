// 200 clients call an HTTP server without a pause for a minute. Fails on any error, or if its memory grows.
// Run: node --import tsx test/bench/soak.ts [SECONDS]

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent } from 'node:http';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { bearer, mirrored, open, send, startHttp } from '../mcp/support/http';
import { initialize, resultOf, stateless, toolCall } from '../mcp/support/messages';
import { eventually, tempFolder } from '../support/sandbox';

const CLIENTS = 200;
const SECONDS = Math.min(Number(process.argv[2]) || 60, 3600);
const SAMPLES = 6;
const CALLS_PER_SESSION = 20;
const MAX_GROWTH = { heapUsed: 4, rss: 32 };

const REPORT_MEMORY = `
  require('node:v8').setFlagsFromString('--expose-gc');
  const collect = require('node:vm').runInNewContext('gc');
  process.on('SIGUSR2', () => {
    collect();
    console.error('memory', JSON.stringify(process.memoryUsage()));
  });`;

/** Each opens a session, if it has any, and gives the way to call in it and to end it. */
const KINDS = [
  async function withoutSession(url, options) {
    const call = async (message) => {
      const body = stateless(message);
      return (
        await send(`${url}/mcp`, { ...options, body, headers: { ...options.headers, ...mirrored(body) } })
      ).answer;
    };
    return { call, end() {} };
  },
  async function withSession(url, options) {
    const opened = await send(`${url}/mcp`, { ...options, body: initialize() });
    const headers = { ...options.headers, 'mcp-session-id': opened.headers['mcp-session-id'] };
    return {
      call: async (body) => (await send(`${url}/mcp`, { ...options, body, headers })).answer,
      end: async () =>
        assert.equal((await send(`${url}/mcp`, { ...options, method: 'DELETE', headers })).status, 200),
    };
  },
  async function legacySse(url, options) {
    const stream = await open(`${url}/sse`, options);
    const [, path] = await eventually(() => /^data: (.*)\n\n/m.exec(stream.text));
    const call = async (body) => {
      stream.text = '';
      assert.equal((await send(url + path, { ...options, body })).status, 202);
      while (!stream.answer) await once(stream.response, 'data');
      return stream.answer;
    };
    await call(initialize());
    return { call, end: () => stream.response.destroy() };
  },
];

const tokenOf = (index) => `token-of-soak-client-${index}`;

/** Gives the number of calls made. */
async function runClient(url, index, deadline) {
  const options = { agent: new Agent({ keepAlive: true }), headers: bearer(tokenOf(index)) };
  let calls = 0;
  while (Date.now() < deadline) {
    const { call, end } = await KINDS[index % KINDS.length](url, options);
    for (const last = calls + CALLS_PER_SESSION; calls < last; calls++)
      assert.equal(resultOf(await call(toolCall(calls, 'add', { a: index, b: calls }))).sum, index + calls);
    await end();
  }
  options.agent.destroy();
  return calls;
}

async function sampleMemory({ child, log }) {
  const reports = () => [...log().matchAll(/^memory (.*)\n/gm)].map(([, json]) => JSON.parse(json));
  for (let count = 1; count <= SAMPLES; count++) {
    await sleep((SECONDS * 1000) / (SAMPLES + 0.5));
    child.kill('SIGUSR2');
  }
  await eventually(() => reports().length === SAMPLES);
  return reports();
}

test(`${CLIENTS} clients for ${SECONDS} s`, { timeout: (SECONDS + 60) * 1000 }, async (t) => {
  const indices = Array.from({ length: CLIENTS }, (_, index) => index);
  const server = await startHttp(t, {
    dir: tempFolder(t, { 'memory.js': REPORT_MEMORY }),
    env: { NODE_OPTIONS: '--require ./memory.js' },
    tokens: indices.map((index) => `ci-${index} operate ${tokenOf(index)}\n`).join(''),
  });
  const deadline = Date.now() + SECONDS * 1000;
  const [memory, ...counts] = await Promise.all([
    sampleMemory(server),
    ...indices.map((index) => runClient(server.url, index, deadline)),
  ]);

  const total = counts.reduce((sum, count) => sum + count);
  t.diagnostic(`${total} calls, ${Math.min(...counts)} to ${Math.max(...counts)} a client, no error`);
  for (const [name, limit] of Object.entries(MAX_GROWTH)) {
    const sizes = memory.map((usage) => usage[name] / 2 ** 20);
    t.diagnostic(`${name} in MiB: ${sizes.map((size) => size.toFixed(1)).join(' ')}`);
    // The first sample may fall in the warm-up.
    assert.ok(sizes.at(-1) - sizes[1] < limit, `${name} grew by more than ${limit} MiB`);
  }
});
