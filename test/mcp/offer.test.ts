import assert from 'node:assert/strict';
import { test } from 'node:test';
import { INSTRUCTIONS, TOOLSETS } from '../../src/catalog';
import { startServer } from '../support/client';
import { tempFolder } from '../support/sandbox';
import { bearer, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { initialize } from './support/messages';

const NAMES = new Set(Object.values(TOOLSETS).flatMap((tools) => tools.map(({ name }) => name)));
const toolsNamedIn = (text = '') => new Set(text.split(/\W+/).filter((word) => NAMES.has(word)));

test('tools/list holds at most 48 tools in 32 KiB', async (t) => {
  const { result } = await startServer(t, tempFolder(t)).request('tools/list');
  const bytes = Buffer.byteLength(JSON.stringify(result));
  t.diagnostic(`${result.tools.length} tools in ${bytes} bytes`);
  assert.equal(result.tools.length, NAMES.size);
  assert.ok(
    result.tools.length <= 48 && bytes <= 32 * 1024,
    `${result.tools.length} tools in ${bytes} bytes`,
  );
});

test('each line of the instructions lists the tools that it names, and all fit in 2 KB', () => {
  for (const { tools, text } of INSTRUCTIONS) {
    assert.ok(
      tools.every((name) => NAMES.has(name)),
      text,
    );
    assert.deepEqual(
      [...toolsNamedIn(text)].filter((name) => !tools.includes(name)),
      [],
      text,
    );
  }
  assert.ok(Buffer.byteLength(INSTRUCTIONS.map(({ text }) => text).join('\n')) <= 2000);
});

test('the instructions name only the tools that the options and the role leave', async (t) => {
  const greet = async (...args) =>
    (await startServer(t, tempFolder(t), { args }).request('initialize', initialize().params)).result;
  const namedFor = async (...args) => toolsNamedIn((await greet(...args)).instructions);
  assert.ok((await namedFor()).has('run_firmware'));
  assert.deepEqual(await namedFor('--toolsets', 'base'), new Set(['doctor']));

  const { post } = await startHttp(t, { tokens: TOKEN_LINES });
  const named = toolsNamedIn((await post(initialize(), bearer(TOKENS.viewer))).answer.result.instructions);
  assert.deepEqual(
    [named.has('build_status'), named.has('run_firmware'), named.has('build')],
    [true, false, false],
  );
});
