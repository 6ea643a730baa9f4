import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { decodeMessage, encodeMessage } from '../../src/mcp/json-rpc';
import { LineGuard } from '../../src/mcp/line-guard';
import { runCli } from '../support/client';
import { rounds, seeded } from '../support/fuzz';
import { FIXTURES, tempFolder } from '../support/sandbox';
import { startHttp } from './support/http';
import { rpc } from './support/messages';

const SAMPLES = ['handshake', 'stateless', 'batch', 'bad-input'].flatMap((name) =>
  readFileSync(join(FIXTURES, `requests/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n'),
);
const TOKENS = ['\r', '\0', '\u2028', '\uFEFF', '"', '\\', '[', '{', 'null', '1e999', '"__proto__":'];

test('lines come through whole, wherever the chunks are cut', async () => {
  const { below, pick } = seeded();
  const characters = ['a', 'é', '世', '😀', '\u2028', '\u2029', '\r', '\n', '\\', '"', '\uFEFF'];
  for (let round = 0; round < rounds(200); round++) {
    const texts = Array.from({ length: 1 + below(5) }, () =>
      Array.from({ length: below(12) }, () => pick(characters)).join(''),
    );
    const lines = texts.map((text) => `[${pick(['', '\r'])}${JSON.stringify(text)}]`);
    const chunks = [];
    let left = Buffer.from(lines.join(pick(['\n', '\r\n', '\n\n'])) + pick(['', '\n']));
    for (; left.length > 0; left = left.subarray(chunks.at(-1).length))
      chunks.push(left.subarray(0, 1 + below(20)));

    const read = [];
    for await (const line of createInterface({ input: Readable.from(chunks).pipe(new LineGuard()) }))
      if (line.trim()) read.push(...JSON.parse(line));
    assert.deepEqual(read, texts);
  }
});

test('any text decodes to a message or an error, which encodes as one line', () => {
  const { pick, mutate } = seeded();
  for (let round = 0; round < rounds(5000); round++) {
    const incoming = decodeMessage(mutate(pick(SAMPLES), TOKENS).toString());
    assert.match(incoming.kind, /^(request|notification|response|invalid|batch)$/);
    if (incoming.kind === 'invalid') assert.ok([-32700, -32600, -32602].includes(incoming.error.code));
    assert.doesNotMatch(encodeMessage(incoming), /[\r\n\u2028\u2029]/);
  }
});

test('on stdio, damaged lines get well-formed answers and cost no other line its own', async (t) => {
  const { pick, mutate } = seeded();
  const pings = Array.from({ length: rounds(1000) }, (_, index) => `ping-${index}`);
  const input = Buffer.concat(
    pings.flatMap((id) => [
      mutate(pick(SAMPLES), TOKENS),
      Buffer.from(`\n${JSON.stringify(rpc(id, 'ping'))}\n`),
    ]),
  );
  const { status, stdout, stderr } = await runCli(tempFolder(t), ['--sequential'], { input });
  assert.deepEqual([status, stderr], [0, '']);
  const answers = stdout
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line));
  for (const { jsonrpc, result, error } of answers)
    assert.ok(jsonrpc === '2.0' && !result !== !error && error?.code !== -32603);
  assert.deepEqual(
    answers.map(({ id }) => id).filter((id) => String(id).startsWith('ping-')),
    pings,
  );
});

test('over HTTP, damaged bodies and headers are never a fault of the server', async (t) => {
  const { pick, mutate } = seeded();
  const server = await startHttp(t);
  const good = { ...(await server.session({}, '2025-03-26')), 'mcp-protocol-version': '2025-03-26' };
  const others = { host: 'localhost:1', origin: server.url, accept: 'text/*', 'mcp-name': '=?base64?YWRk?=' };
  for (let round = 0; round < rounds(400); round++) {
    const [name, value] = pick(Object.entries({ ...good, ...others }));
    const damaged = {
      [name]: mutate(value)
        .toString()
        .replace(/[^!-~]/g, ''),
    };
    const { status, messages } = await server.post(mutate(pick(SAMPLES), TOKENS), {
      ...good,
      ...pick([{}, damaged]),
    });
    assert.ok(status < 500, `${status} ${JSON.stringify(messages)}`);
    for (const { jsonrpc } of messages.flat()) assert.equal(jsonrpc, '2.0');
  }
  assert.match(server.log(), /^.*listening on .*\n.*status page .*\n$/);
});
