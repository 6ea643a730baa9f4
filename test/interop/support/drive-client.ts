// Drives each official client along one route, and prints what it saw.
// A process of its own, since Node reads the certificates that it trusts only at start.
import { holdsIn, WITH_HOLD } from '../../mcp/support/messages';
import { ROOT } from '../../support/sandbox';
import { CLIENTS } from './official';
import { STDIO_ENTRY } from './routes';

const { transport, url, headers, dir } = JSON.parse(process.argv[2]);

async function drive(name, kind) {
  const client = kind.create();
  const errors = [];
  client.onerror = (error) => errors.push(error.message);
  await client.connect(
    transport === 'stdio'
      ? new kind.stdio({ ...STDIO_ENTRY, cwd: ROOT, env: { ...WITH_HOLD, HOLD_DIR: dir } })
      : new kind[transport](new URL(url), { requestInit: { headers } }),
  );
  const call = (tool, args, options) => kind.call(client, { name: tool, arguments: args }, options);
  const { tools } = await client.listTools();

  const controller = new AbortController();
  const onprogress = ({ progress }) => progress === 1 && controller.abort();
  await call('hold', { tag: name, steps: 2 }, { onprogress, signal: controller.signal }).catch(() => {});
  await holdsIn(dir).seen(`stopped ${name}`);

  const seen = {
    server: client.getServerVersion().name,
    era: client.getProtocolEra?.() ?? 'legacy',
    firstTool: tools[0].name,
    sum: (await call('add', { a: 2, b: 40 })).structuredContent.sum,
    echo: (await call('echo', { message: '世界\u2028' })).structuredContent.message,
    badArguments: (await call('add', { a: 2 })).isError,
    unknownTool: await call('absent', {}).catch(({ code }) => code),
    errors: [...errors],
  };
  await client.close();
  return seen;
}

async function main() {
  const report = {};
  for (const [name, kind] of Object.entries(CLIENTS)) report[name] = await drive(name, kind);
  console.log(JSON.stringify(report));
}

void main();
