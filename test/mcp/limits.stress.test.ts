import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { connect } from 'node:net';
import { describe, test } from 'node:test';
import { Accounts } from '../../src/mcp/http/accounts';
import { Quota } from '../../src/mcp/http/quota';
import { Sockets } from '../../src/mcp/http/sockets';
import { afterTest, eventually } from '../support/sandbox';
import { bearer, mirrored, open, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { cancellation, initialize, resultOf, rpc, stateless, toolCall } from './support/messages';

const MiB = 1024 * 1024;
const HOUR_MS = 3600_000;
const [first, second] = Object.values(TOKENS).map(bearer);
const HEAD = `POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nAuthorization: ${first.authorization}\r\n`;
const caller = (name) => ({ name, role: 'operate', remote: true });

/** Writes the start of a request, and no more. */
function begin(t, url, text) {
  const socket = connect(new URL(url).port, '127.0.0.1').on('error', () => {});
  afterTest(t, () => socket.destroy());
  const peer = { socket, heard: '' };
  socket.on('data', (data) => {
    peer.heard += data;
  });
  socket.write(text);
  return peer;
}

// Side by side, since two of these wait for real timers.
describe('over HTTP', { concurrency: 3 }, () => {
  test('silent and slow senders are dropped, while a call may take longer', async (t) => {
    const { url, post, call, holds } = await startHttp(t, { tokens: TOKEN_LINES });
    const held = call('hold', {}, first);
    await holds.seen('started it');
    const peers = ['', HEAD].flatMap((text) => Array.from({ length: 50 }, () => begin(t, url, text)));
    const slowBody = begin(t, url, `${HEAD}Content-Length: 100\r\n\r\n{`);
    assert.equal((await post(initialize(), second)).status, 200);
    await eventually(() => [...peers, slowBody].every(({ socket }) => socket.destroyed));
    for (const { heard } of [peers.at(-1), slowBody]) assert.match(heard, /^HTTP\/1.1 408/);
    holds.release();
    assert.ok((await held).success);
  });

  test('a silent call and an idle stream get keep-alives', async (t) => {
    const { url, events, holds } = await startHttp(t);
    const { stream } = await events();
    const body = stateless(toolCall(1, 'hold'));
    const reply = await open(`${url}/mcp`, { body, headers: mirrored(body) });
    await eventually(() => [reply, stream].every(({ text }) => text.endsWith(': keep-alive\n\n')));
    holds.release();
    await reply.ended;
    assert.ok(resultOf(reply.answer).success);
  });

  test('an oversized request is refused before it ends', async (t) => {
    const { url, post } = await startHttp(t, { tokens: TOKEN_LINES });
    const chunk = `${MiB.toString(16)}\r\n${' '.repeat(MiB)}\r\n`;
    for (const [rest, status] of [
      [`Content-Length: ${8 * MiB + 1}\r\n\r\n`, 413],
      [`Transfer-Encoding: chunked\r\n\r\n${chunk.repeat(9)}`, 413],
      [`Padding: ${'x'.repeat(17_000)}`, 431],
    ]) {
      const peer = begin(t, url, HEAD + rest);
      assert.match(await eventually(() => peer.heard), new RegExp(`^HTTP/1.1 ${status}`));
    }
    assert.equal((await post(JSON.stringify(initialize()).padEnd(8 * MiB), first)).status, 200);
  });

  test("unfinished uploads use up their caller's share only, until they end", async (t) => {
    const { url, post } = await startHttp(t, { tokens: TOKEN_LINES, args: ['--rate-limit', '0'] });
    const upload = `${HEAD}Content-Length: ${8 * MiB}\r\n\r\n${' '.repeat(7 * MiB)}`;
    const peers = Array.from({ length: 5 }, () => begin(t, url, upload));
    await eventually(() => peers.some(({ heard }) => /^HTTP\/1.1 429.*32 MiB/s.test(heard)));
    const large = JSON.stringify(initialize()).padEnd(8 * MiB);
    assert.equal((await post(large, second)).status, 200);
    for (const { socket } of peers) socket.destroy();
    await eventually(async () => (await post(large, first)).status === 200);
  });

  test('a caller who asks too often is refused, and another is not', async (t) => {
    const { post } = await startHttp(t, { tokens: TOKEN_LINES, args: ['--rate-limit', '1'] });
    const refused = await eventually(async () => {
      const reply = await post(initialize(), first);
      return reply.status === 429 && reply;
    });
    assert.equal(refused.headers['retry-after'], '1');
    assert.match(refused.answer.error.message, /limit is 1 request a second/);
    assert.equal((await post(initialize(), second)).status, 200);
    await eventually(async () => (await post(initialize(), first)).status === 200);
  });

  test('the 257th request in flight is refused, while a cancellation and other callers pass', async (t) => {
    const { post, session, holds } = await startHttp(t, { tokens: TOKEN_LINES });
    const headers = await session(first, '2025-03-26');
    const batch = post(
      Array.from({ length: 255 }, (_, id) => toolCall(id, 'hold')),
      headers,
    );
    const single = post(toolCall('single', 'hold'), headers);
    await holds.seen('started it', 256);
    const refused = await post(rpc('more', 'ping'), headers);
    assert.deepEqual([refused.status, refused.answer.id], [429, 'more']);
    assert.equal((await post(initialize(), second)).status, 200);
    await post(cancellation('single'), headers);
    await single;
    assert.equal((await post(rpc('more', 'ping'), headers)).status, 200);
    holds.release();
    assert.equal((await batch).answer.length, 255);
  });

  test("unread answers use up their caller's share, until they are read or dropped", async (t) => {
    const { url, post, session } = await startHttp(t, { tokens: TOKEN_LINES });
    const request = { body: rpc('x'.repeat(7 * MiB), 'ping'), headers: await session(first), agent: false };
    const unread = [];
    while (unread.at(-1)?.status !== 429) {
      assert.ok(unread.length < 20);
      unread.push(await open(`${url}/mcp`, request));
      unread.at(-1).response.pause();
    }
    assert.equal((await post(request.body, await session(second))).status, 200);
    for (const [index, { response }] of unread.entries()) response[index % 2 ? 'resume' : 'destroy']();
    await eventually(async () => (await post(request.body, request.headers)).status === 200);
  });

  test('a legacy client that does not read its stream can ask no more', async (t) => {
    const { stream, post } = await (await startHttp(t)).events();
    stream.response.pause();
    const refused = await eventually(async () => {
      const reply = await post(rpc('x'.repeat(MiB), 'ping'));
      return reply.status === 429 && reply;
    });
    assert.match(refused.answer.error.message, /1 MiB of unread answers/);
    stream.response.resume();
    await eventually(async () => (await post(rpc(1, 'ping'))).status === 202);
  });
});

test('the rate allows a burst of four seconds, and counts a batch by its requests', () => {
  const quota = new Quota(10);
  const passes = (requests, now) => {
    try {
      quota.pace(requests, now);
      return true;
    } catch {
      return false;
    }
  };
  assert.equal(Array.from({ length: 50 }).filter(() => passes(1, 0)).length, 40);
  assert.deepEqual(
    [passes(1, 99), passes(21, 101), passes(1, 2100), passes(1, 2201)],
    [false, true, false, true],
  );
});

test("sessions expire, and a new one replaces its own caller's least recent", () => {
  const accounts = new Accounts({}, 0);
  const at = (now, name = 'first') => accounts.of(caller(name), now);
  const isOpen = (account, { id }) => {
    try {
      return Boolean(account.findSession(id, 'http'));
    } catch {
      return false;
    }
  };
  const others = at(0, 'second').openSession(caller('second'));
  const opened = Array.from({ length: 512 }, (_, now) => at(now).openSession(caller('first')));
  at(600).findSession(opened[0].id, 'http');
  at(601).openSession(caller('first'));
  assert.deepEqual(
    opened.slice(0, 3).map((each) => isOpen(at(23 * HOUR_MS), each)),
    [true, false, true],
  );
  assert.ok(isOpen(at(0, 'second'), others));

  accounts.expire(25 * HOUR_MS);
  assert.deepEqual(accounts.names, ['first']);
  assert.deepEqual(
    opened.slice(2, 4).map((each) => isOpen(at(25 * HOUR_MS), each)),
    [true, false],
  );
});

test('sessions and callers that are at work are never replaced', () => {
  const accounts = new Accounts({}, 0);
  const account = accounts.of(caller('first'), 0);
  for (let count = 0; count < 512; count++) account.openSession(caller('first'), {});
  assert.throws(() => account.openSession(caller('first')), { status: 429 });

  for (let count = 0; count < 512; count++) accounts.of(caller(`ci-${count}`), 1).quota.exchanges.take(1);
  assert.ok(!accounts.names.includes('first'));
  assert.throws(() => accounts.of(caller('first'), 2), { status: 503 });
});

test('at the limit of connections, the oldest idle one makes way', () => {
  const sockets = new Sockets(2);
  const dropped = [];
  const arrive = (remotePort) => {
    const socket = Object.assign(new EventEmitter(), { remotePort, destroy: () => dropped.push(remotePort) });
    sockets.add(socket);
    return socket;
  };
  const busy = arrive(1);
  sockets.entryOf(busy).requests++;
  arrive(2);
  sockets.entryOf(arrive(3)).requests++;
  arrive(4);
  busy.emit('close');
  arrive(5);
  assert.deepEqual(dropped, [2, 4]);
});

test("one caller's calls start one in each turn, so another's wait for none of them", async () => {
  const [busy, other] = [new Quota(0), new Quota(0)];
  const started = [];
  const call = (quota, name) => quota.turns.take().then(() => started.push(name));
  await Promise.all([call(busy, 1), call(busy, 2), call(busy, 3), call(other, 'other')]);
  assert.deepEqual(started, [1, 'other', 2, 3]);
});

test('after a slow call, its caller rests for many rounds of the event loop', async () => {
  const { turns } = new Quota(0);
  let rounds = 0;
  void turns.take().then(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 800));
  const second = turns.take().then(() => 'started');
  while ((await Promise.race([second, new Promise((next) => setImmediate(next))])) !== 'started') rounds++;
  assert.ok(rounds > 5);
});
