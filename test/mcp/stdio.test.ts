import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { runCli, startServer } from '../support/client';
import { cleanEnv, eventually, FIXTURES, MAIN, tempFolder } from '../support/sandbox';
import { cancellation, holdsIn, initialize, resultOf, rpc, toolCall, WITH_HOLD } from './support/messages';

const MiB = 1024 * 1024;
const line = (message) => `${JSON.stringify(message)}\n`;
const parseLines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((each) => JSON.parse(each));
const outline = (answer) =>
  Array.isArray(answer)
    ? answer.map(outline)
    : `${answer.id ?? '-'} ${answer.error?.code ?? answer.result.structuredContent?.code ?? 'ok'}`;

function replay(dir, file, env = {}) {
  const input = openSync(file, 'r');
  const run = spawnSync(process.execPath, [MAIN], {
    cwd: dir,
    env: cleanEnv(env),
    stdio: [input],
    encoding: 'utf8',
  });
  closeSync(input);
  assert.deepEqual([run.status, run.stderr], [0, '']);
  return parseLines(run.stdout);
}

function startHolding(t, args = [], nodeOptions = '') {
  const dir = tempFolder(t);
  const env = { NODE_OPTIONS: `${WITH_HOLD.NODE_OPTIONS} ${nodeOptions}` };
  const server = startServer(t, dir, { args, env });
  const write = (text) => server.child.stdin.write(text) || once(server.child.stdin, 'drain');
  return { ...server, holds: holdsIn(dir), write };
}

for (const [name, expected] of Object.entries({
  handshake: ['1 ok', '2 ok', '3 ok', '4 ok', '5 ok'],
  stateless: ['1 ok', '2 ok', '3 ok', '4 -32601', '5 -32602', '6 -32022'],
  batch: ['1 ok', ['2 ok', '3 ok', '4 -32601']],
  'bad-input': [
    ...['- -32700', '- -32600', '3 -32600', '4 -32600', '- -32600', '6 -32601'],
    ...['7 -32602', '8 -32602', '9 -32602', '10 INVALID_ARGUMENTS', '11 -32602', '13 ok'],
  ],
})) {
  test(`replays ${name}.jsonl, and creates nothing`, (t) => {
    const dir = tempFolder(t);
    assert.deepEqual(replay(dir, join(FIXTURES, `requests/${name}.jsonl`)).map(outline), expected);
    assert.deepEqual(readdirSync(dir), []);
  });
}

test('a replay finishes each request before the next, inside a batch too, and before a cancellation', (t) => {
  const hold = (tag) => toolCall(tag, 'hold', { tag });
  const requests = [
    initialize('2025-03-26'),
    hold('a'),
    cancellation('a'),
    [hold('b'), hold('c')],
    rpc(1, 'ping'),
  ];
  const dir = tempFolder(t, { requests: requests.map(line).join(''), release: '' });
  const answers = replay(dir, join(dir, 'requests'), WITH_HOLD);
  assert.deepEqual(answers.map(outline), ['hello ok', 'a ok', ['b ok', 'c ok'], '1 ok']);
  assert.deepEqual(
    holdsIn(dir).events(),
    [...'abc'].flatMap((tag) => [`started ${tag}`, `finished ${tag}`]),
  );
});

test('takes a BOM, CRLF, a lone CR, blank lines, raw U+2028 and no last newline', async (t) => {
  const echo = JSON.stringify(toolCall(3, 'echo', { message: 'a\u2028b\u2029c' }));
  const input = `\uFEFF${JSON.stringify(rpc(1, 'ping'))}\r\n\r\n \t\n{"jsonrpc":"2.0",\r"id":2,"method":"ping"}\n${echo}`;
  const { status, stdout } = await runCli(tempFolder(t), [], { input });
  assert.equal(status, 0);
  assert.doesNotMatch(stdout, /[\u2028\u2029]/);
  assert.deepEqual(parseLines(stdout).map(outline), ['1 ok', '2 ok', '3 ok']);
  assert.equal(resultOf(parseLines(stdout)[2]).message, 'Echo: a\u2028b\u2029c');
});

test('the size and depth limits are exact, and hold in a small heap', async (t) => {
  const { write, messages, request } = startHolding(t, ['--sequential'], '--max-old-space-size=96');
  const padded = (id, bytes) => `${JSON.stringify(rpc(id, 'ping')).padEnd(bytes)}\n`;
  const nested = (id, depth) =>
    `{"jsonrpc":"2.0","id":"${id}","method":"ping","x":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}\n`;
  await write(padded('fits', 8 * MiB) + padded('over', 8 * MiB + 1));
  await write(nested('100', 100) + nested('101', 101) + nested('millions', 4_000_000));
  await write('{"method":"ping","params":{"x":"');
  for (let sent = 0; sent < 256; sent++) await write(Buffer.alloc(MiB, 'x'));
  await write('"},"jsonrpc":"2.0","id":"last"}\n');
  await request('ping');
  assert.deepEqual(messages.map(outline), [
    'fits ok',
    'over -32600',
    '100 ok',
    '101 -32600',
    'millions -32600',
    'last -32600',
    '1 ok',
  ]);
});

test('large requests that wait their turn stay in the pipe, not in the heap', async (t) => {
  const { write, send, holds, messages } = startHolding(t, ['--sequential'], '--max-old-space-size=96');
  send(toolCall('first', 'hold'));
  const padding = 'x'.repeat(4 * MiB);
  const writing = (async () => {
    for (let id = 0; id < 40; id++) await write(line(rpc(id, 'ping', { padding })));
  })();
  assert.equal(await Promise.race([writing, sleep(1500, 'paused')]), 'paused');
  holds.release();
  await eventually(() => messages.length === 41);
});

for (const [how, frame] of Object.entries({ singly: (calls) => calls, 'in batches': (calls) => [calls] })) {
  test(`256 requests sent ${how} run at once, and the next waits`, async (t) => {
    const { write, holds, messages } = startHolding(t);
    const calls = (from, count) =>
      Array.from({ length: count }, (_, index) => toolCall(from + index, 'hold'));
    await write(
      [initialize('2025-03-26'), ...frame(calls(0, 256)), ...frame(calls(256, 44))].map(line).join(''),
    );
    await holds.seen('started it', 256);
    await sleep(200);
    assert.equal(holds.events().length, 256);
    holds.release();
    await eventually(() => messages.flat().length === 301);
  });
}

test('--sequential keeps the order, yet a cancellation reaches a running and a waiting call', async (t) => {
  const { send, request, holds, messages } = startHolding(t, ['--sequential']);
  for (const tag of ['running', 'waiting', 'kept']) send(toolCall(tag, 'hold', { tag }));
  const pinged = request('ping');
  await holds.seen('started running');
  send(cancellation('waiting'));
  send(cancellation('running'));
  await holds.seen('started kept');
  holds.release();
  await pinged;
  assert.deepEqual(messages.map(outline), ['kept ok', '1 ok']);
  assert.deepEqual(holds.events(), ['started running', 'stopped running', 'started kept', 'finished kept']);
});

test('an id that is still in use is refused, and the first call goes on', async (t) => {
  const { send, holds, messages } = startHolding(t);
  send(toolCall('same', 'hold'));
  send(toolCall('same', 'hold'));
  await eventually(() => messages.length === 1);
  holds.release();
  await eventually(() => messages.length === 2);
  assert.deepEqual(messages.map(outline), ['same -32600', 'same ok']);
});

test('the end of input lets pending requests finish', async (t) => {
  const { child, send, holds, messages } = startHolding(t);
  send(toolCall(1, 'hold'));
  child.stdin.end();
  await holds.seen('started it');
  const closed = once(child, 'close');
  holds.release();
  assert.deepEqual(await closed, [0, null]);
  assert.deepEqual(messages.map(outline), ['1 ok']);
});

for (const [cause, end] of Object.entries({
  SIGTERM: ({ child }) => child.kill(),
  'a closed stdout': ({ child, send }) => child.stdout.destroy().once('close', () => send(rpc(2, 'ping'))),
  'a dead client': ({ child }) => child.stdout.destroy() && child.stdin.end(),
})) {
  test(`${cause} cancels pending requests and ends the server`, async (t) => {
    const server = startHolding(t);
    server.send(toolCall(1, 'hold'));
    await server.holds.seen('started it');
    end(server);
    assert.deepEqual(await server.exited, [0, null]);
    assert.deepEqual(server.holds.events(), ['started it', 'stopped it']);
  });
}

test('a start on stdio loads nothing of HTTP', async (t) => {
  const report =
    "process.on('exit', () => console.error([...Object.keys(require.cache), ...process.moduleLoadList].join('\\n')))";
  const env = { NODE_OPTIONS: '--require ./report.js' };
  const input = [initialize(), rpc(1, 'tools/list'), toolCall(2, 'add', { a: 1, b: 2 })].map(line).join('');
  const { stderr } = await runCli(tempFolder(t, { 'report.js': report }), [], { env, input });
  assert.match(stderr, /mcp.stdio\.js/);
  assert.doesNotMatch(stderr, /mcp.(http|auth).|NativeModule (https?|tls)$/m);
});

test('an unknown toolset is bad usage', async (t) => {
  const { status, stdout, stderr } = await runCli(tempFolder(t), ['--toolsets', 'base,zefyr']);
  assert.deepEqual([status, stdout], [2, '']);
  assert.match(stderr, /Did you mean zephyr\?/);
});
