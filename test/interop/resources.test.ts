import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startHttp } from '../mcp/support/http';
import { fakeWorkspace } from '../support/fake-zephyr';
import { afterTest, eventually } from '../support/sandbox';
import { CLIENTS } from './support/official';

const HELLO = { name: 'build', arguments: { app: 'hello', board: 'native_sim' } };

async function connect(t, kind, dir) {
  const { url } = await startHttp(t, { dir });
  const client = kind.create();
  afterTest(t, () => client.close());
  await client.connect(new kind.http(new URL(`${url}/mcp`)));
  return client;
}

for (const [name, kind] of Object.entries(CLIENTS)) {
  test(`the ${name} client follows a result's links to the log and the image`, async (t) => {
    const client = await connect(t, kind, fakeWorkspace(t).dir);
    const [, log, image] = (await kind.call(client, HELLO)).content;
    assert.match((await client.readResource({ uri: log.uri })).contents[0].text, /west build/);
    assert.ok((await client.readResource({ uri: image.uri })).contents[0].blob.length > 0);
    assert.equal((await client.listResources()).resources.length, 2);
    assert.equal((await client.listResourceTemplates()).resourceTemplates.length, 3);
  });
}

test('a client hears progress again while a build is silent', async (t) => {
  const { dir, hold, held, release } = fakeWorkspace(t);
  const client = await connect(t, CLIENTS.v2, dir);
  const messages = [];
  hold();
  const building = CLIENTS.v2.call(client, HELLO, { onprogress: ({ message }) => messages.push(message) });
  await held();
  await eventually(() => messages.length > 1 && messages.at(-1) === messages.at(-2));
  release();
  assert.equal((await building).structuredContent.status, 'complete');
});
