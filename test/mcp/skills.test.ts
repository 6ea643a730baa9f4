import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/sandbox';
import { bearer, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { initialize, rpc } from './support/messages';

const FOLDER = join(ROOT, 'skills/firmware');
const SKILL = 'skill://firmware/SKILL.md';

test('the skill is served as a host verifies it, to callers who can run firmware', async (t) => {
  const server = await startHttp(t, { tokens: TOKEN_LINES });
  const ask = async (method, params = {}, token = TOKENS.first) =>
    (await server.ask(rpc(1, method, params), bearer(token))).answer;
  const offered = { tools: {}, resources: {}, extensions: { 'io.modelcontextprotocol/skills': {} } };
  assert.deepEqual((await ask('server/discover')).result.capabilities, offered);
  assert.deepEqual(
    (await server.post(initialize(), bearer(TOKENS.first))).answer.result.capabilities,
    offered,
  );

  const [listed, got] = [(await ask('skills/list')).result, (await ask('skills/get', { uri: SKILL })).result];
  for (const { resultType, ttlMs, cacheScope } of [listed, got])
    assert.deepEqual([resultType, ttlMs, cacheScope], ['complete', 300_000, 'private']);
  assert.deepEqual(listed.skills, [got.skill]);
  const { uri, frontmatter, resources } = got.skill;
  const [, description] = /^description: (.*)$/m.exec(readFileSync(join(FOLDER, 'SKILL.md'), 'utf8'));
  assert.deepEqual([uri, frontmatter], [SKILL, { name: 'firmware', description }]);

  const files = readdirSync(FOLDER, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  assert.equal(resources.length, files.length);
  for (const { uri, digest, size } of resources) {
    const [{ text }] = (await ask('resources/read', { uri })).result.contents;
    assert.equal(text, readFileSync(join(FOLDER, uri.replace('skill://firmware/', '')), 'utf8'));
    assert.deepEqual(
      [digest, size],
      [`sha256:${createHash('sha256').update(text).digest('hex')}`, Buffer.byteLength(text)],
    );
  }

  for (const method of ['skills/get', 'resources/read']) {
    for (const uri of ['skill://other/SKILL.md', 'skill://firmware', 'skill://firmware/../../README.md'])
      assert.equal((await ask(method, { uri })).error.code, -32602, uri);
  }
  assert.equal((await ask('server/discover', {}, TOKENS.viewer)).result.capabilities.extensions, undefined);
  assert.equal((await ask('skills/list', {}, TOKENS.viewer)).error.code, -32601);
});
