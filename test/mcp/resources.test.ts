import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { test } from 'node:test';
import { startServer } from '../support/client';
import { tempFolder, writeFiles } from '../support/sandbox';
import { bearer, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { initialize, rpc, toolCall } from './support/messages';

const MiB = 1024 * 1024;
const [operator, , viewer] = Object.values(TOKENS).map(bearer);
const BUILD = { module_name: 'fan' };

/** A project whose module prints the file `says`, and copies `source` to its image. */
function project(t, { says = 'compiled é\n', source = Buffer.from([0, 255, 10]), path = '.' } = {}) {
  const script = "fs.copyFileSync('source', 'fan.bin'); process.stdout.write(fs.readFileSync('says'))";
  const target = { command: [process.execPath, '-e', script], artifacts: ['fan.bin'] };
  const dir = tempFolder(t, { 'bringup.json': { modules: { fan: { path, targets: { default: target } } } } });
  writeFiles(path === '.' ? dir : path, { says, source });
  return dir;
}

async function remoteBuild(t, dir) {
  const server = await startHttp(t, { dir, tokens: TOKEN_LINES });
  const { content } = (await server.ask(toolCall(1, 'start_module_build', BUILD), operator)).answer.result;
  const read = async (uri, caller = viewer) =>
    (await server.ask(rpc(1, 'resources/read', { uri }), caller)).answer;
  return { ...server, links: content.slice(1), read };
}

test('a result links to its log and image, which a remote reader can fetch', async (t) => {
  const { links, read, ask, dir } = await remoteBuild(t, project(t));
  const [log, image] = links;
  assert.deepEqual(
    links.map(({ type, mimeType }) => [type, mimeType]),
    ['text/plain', 'application/octet-stream'].map((mimeType) => ['resource_link', mimeType]),
  );
  assert.equal(image.name, 'fan.bin');
  assert.match((await read(log.uri)).result.contents[0].text, /\ncompiled é\n$/);
  assert.deepEqual((await read(image.uri)).result.contents, [
    { uri: image.uri, mimeType: image.mimeType, blob: 'AP8K' },
  ]);
  const { resources, ttlMs } = (await ask(rpc(1, 'resources/list'), viewer)).answer.result;
  assert.deepEqual([resources.map(({ uri }) => uri), ttlMs], [[log.uri, image.uri], 0]);
  assert.match((await read(log.uri, {})).error.message, /Send a token/);

  writeFiles(dir, { 'fan.bin': 'other firmware' });
  assert.equal((await read(image.uri)).error.data.code, 'IMAGE_REPLACED');
  for (const uri of [
    'bringup://jobs/00000000-0000/log',
    'bringup://jobs/../log',
    `${log.uri}/../job.json`,
    'file:///x',
    7,
  ])
    assert.equal((await read(uri)).error.code, -32602, uri);
});

test('what is too large for one answer comes in parts, and never cut short', async (t) => {
  const [says, source] = ['é\x01\n'.repeat(MiB / 2), randomBytes(4 * MiB + 1)];
  const { links, read, post, session } = await remoteBuild(t, project(t, { says, source }));
  for (const [{ uri }, end] of [
    [links[0], Buffer.from(says)],
    [links[1], source],
  ]) {
    const { parts } = (await read(uri)).error.data;
    const blobs = [];
    for (let part = 1; part <= parts; part++)
      blobs.push(Buffer.from((await read(`${uri}?part=${part}`)).result.contents[0].blob, 'base64'));
    assert.ok(Buffer.concat(blobs).subarray(-end.length).equals(end));
    assert.match((await read(`${uri}?part=${parts + 1}`)).error.message, /\?part=1 to/);
  }
  const batch = Array.from({ length: 9 }, (_, id) => rpc(id, 'resources/read', { uri: links[0].uri }));
  assert.equal((await post(batch, await session(viewer, '2025-03-26'))).status, 429);
  assert.ok((await read(`${links[0].uri}?part=1`)).result);
});

test('an image outside the project is for local callers only', async (t) => {
  const dir = project(t, { path: tempFolder(t) });
  const local = startServer(t, dir);
  const [, , { uri }] = (await local.request('tools/call', { name: 'start_module_build', arguments: BUILD }))
    .result.content;
  assert.equal((await local.request('resources/read', { uri })).result.contents[0].blob, 'AP8K');

  const { ask } = await startHttp(t, { dir });
  assert.equal((await ask(rpc(1, 'resources/read', { uri }))).answer.error.data.code, 'PATH_NOT_ALLOWED');
  assert.equal((await ask(rpc(1, 'resources/list'))).answer.result.resources.length, 1);
});

test('older revisions get no links, lists have pages, and without the job tools there are no resources', async (t) => {
  const ids = Array.from({ length: 21 }, (_, index) => `000000${index + 10}-0000`);
  const job = { format: 1, status: 'complete', supervisor: {}, subject: {}, progress: {}, result: {} };
  const dir = tempFolder(
    t,
    Object.fromEntries(ids.map((id) => [join('.bringup/jobs', id, 'job.json'), { ...job, id }])),
  );
  const { request } = startServer(t, dir);
  for (const [revision, items] of [
    ['2025-06-18', 2],
    ['2025-03-26', 1],
  ]) {
    assert.deepEqual(
      (await request('initialize', initialize(revision).params)).result.capabilities.resources,
      {},
    );
    const { result } = await request('tools/call', { name: 'build_status', arguments: { build_id: ids[0] } });
    assert.equal(result.content.length, items);
  }
  const first = (await request('resources/list')).result;
  const { resources, nextCursor } = (await request('resources/list', { cursor: first.nextCursor })).result;
  assert.deepEqual([first.resources.length, resources[0].name, nextCursor], [20, `${ids[0]}.log`, undefined]);
  assert.equal(
    (await request('resources/read', { uri: `bringup://jobs/${ids[0]}/image` })).error.code,
    -32002,
  );

  const bare = startServer(t, dir, { args: ['--toolsets', 'base'] });
  assert.deepEqual((await bare.request('initialize')).result.capabilities, { tools: {} });
  assert.equal((await bare.request('resources/read', { uri: resources[0].uri })).error.code, -32601);
});

test("a run's last screenshot comes as image content, and its pictures are its only files that can be read", async (t) => {
  const id = '00000000-0000';
  const screenshots = ['one.png', 'two.png'].map((name) => `/project/.bringup/jobs/${id}/${name}`);
  const job = {
    format: 1,
    id,
    status: 'complete',
    supervisor: {},
    subject: {},
    progress: {},
    result: { screenshots },
  };
  const files = { 'job.json': job, 'one.png': 'first', 'two.png': 'second', '../beside.png': 'other' };
  const dir = tempFolder(t);
  writeFiles(join(dir, '.bringup/jobs', id), files);
  const { request } = startServer(t, dir);
  for (const revision of ['2025-11-25', '2024-11-05']) {
    await request('initialize', initialize(revision).params);
    const { result } = await request('tools/call', { name: 'build_status', arguments: { build_id: id } });
    assert.deepEqual(result.content[1], { type: 'image', mimeType: 'image/png', data: btoa('second') });
  }
  const read = (name) => request('resources/read', { uri: `bringup://jobs/${id}/files/${name}` });
  assert.equal((await read('one.png')).result.contents[0].blob, btoa('first'));
  for (const name of ['three.png', 'job.json', '../beside.png', '..\\beside.png'])
    assert.equal((await read(name)).error.code, -32002, name);
});
