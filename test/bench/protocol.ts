import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TOOLSETS } from '../../src/catalog';
import { describeTool } from '../../src/tool/schema';
import { MAIN, ROOT, writeFiles } from '../support/sandbox';
import { HELLO, interleaved, launch, message, mib, ms, row, statusMiB, timed } from './measure';

const STDIO_CALLS = 50_000;
const HTTP_CALLS = 10_000;
const IN_FLIGHT = 256;
const CONNECTIONS = 32;

const add = (id) => message(id, 'tools/call', { name: 'add', arguments: { a: id, b: 1 } });
const perSecond = (value) => `${Math.round(value / 100) * 100}/s`;

function programs(dir) {
  writeFiles(dir, {
    'tools.json': [...new Set(Object.values(TOOLSETS).flat())].map(describeTool),
    'bare.js': "process.stdout.write('\\n\\n'); setTimeout(() => {}, 60000);",
  });
  return {
    ours: [MAIN],
    bare: ['bare.js'],
    sdk: [join(ROOT, 'test/interop/peers/sdk-server.js'), join(dir, 'tools.json')],
  };
}

async function started(args, dir) {
  const server = launch(args, dir);
  server.child.stdin.write(message(1, 'initialize', HELLO) + message(2, 'tools/list'));
  await server.next();
  await server.next();
  return server;
}

export async function start(dir) {
  const { ours, bare, sdk } = programs(dir);
  const time = (args) => async () => {
    const since = performance.now();
    const server = await started(args, dir);
    const elapsed = performance.now() - since;
    await server.stop();
    return elapsed;
  };
  const idle = (args) => async () => {
    const server = await started(args, dir);
    await sleep(200);
    const resident = statusMiB(server.child.pid, 'VmRSS');
    await server.stop();
    return resident;
  };
  const [oursMs, bareMs, sdkMs] = await interleaved(31, ...[ours, bare, sdk].map(time));
  const [oursMiB, bareMiB] = await interleaved(5, idle(ours), idle(bare));
  return [
    row(
      'Start, through tools/list',
      ms(oursMs),
      `bare node: ${ms(bareMs)}`,
      ['at most', 1.5],
      oursMs / bareMs,
    ),
    row('The same', ms(oursMs), `SDK: ${ms(sdkMs)}`, ['at least', 4], sdkMs / oursMs),
    row(
      'Memory when idle',
      mib(oursMiB),
      `bare node: ${mib(bareMiB)}`,
      ['at most', 8],
      (oursMiB - bareMiB) * 1.048576,
      ' MB more',
    ),
  ];
}

/** Counts line ends and parses nothing, so that the client is not what is measured. */
async function stdioRate({ child, lines }) {
  let [sent, answered] = [0, 0];
  const send = (count) => {
    const batch = Array.from({ length: Math.min(count, STDIO_CALLS - sent) }, () => add(++sent));
    if (batch.length > 0) child.stdin.write(batch.join(''));
  };
  lines.close();
  const elapsed = await timed(
    () =>
      new Promise((done, fail) => {
        child.stdout
          .removeAllListeners('data')
          .resume()
          .on('data', (chunk) => {
            if (chunk.includes('"error"') || chunk.includes('"isError":true')) fail(new Error(chunk));
            const before = answered;
            for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, end + 1)) answered++;
            if (answered === STDIO_CALLS) done();
            else send(answered - before);
          });
        send(IN_FLIGHT);
      }),
  );
  return (STDIO_CALLS / elapsed) * 1000;
}

/** Writes HTTP by hand: node's own client costs more than the server does. */
async function httpRate({ port, session }) {
  const head = `POST /mcp HTTP/1.1\r\nhost: 127.0.0.1:${port}\r\ncontent-type: application/json\r\naccept: application/json, text/event-stream\r\nmcp-session-id: ${session}\r\n`;
  let sent = 0;
  const caller = () =>
    new Promise((done, fail) => {
      const socket = connect({ port, host: '127.0.0.1', noDelay: true })
        .setEncoding('latin1')
        .on('error', fail);
      const send = () => {
        if (sent === HTTP_CALLS) return socket.end(done);
        const body = add(++sent);
        return socket.write(`${head}content-length: ${body.length}\r\n\r\n${body}`);
      };
      socket.on('data', (text) =>
        /^HTTP\/1.1 [^2]/.test(text) ? fail(new Error(text)) : text.includes('"sum"') && send(),
      );
      send();
    });
  return (HTTP_CALLS / (await timed(() => Promise.all(Array.from({ length: CONNECTIONS }, caller))))) * 1000;
}

async function listening(args, dir) {
  const server = launch(args, dir);
  const url = new URL(/http:\S+\/mcp/.exec(await once(server.child.stderr, 'data'))[0]);
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const opened = await fetch(url, { method: 'POST', headers, body: message(0, 'initialize', HELLO) });
  return { ...server, port: Number(url.port), session: opened.headers.get('mcp-session-id') };
}

export async function calls(dir) {
  const { ours, sdk } = programs(dir);
  const compare = async (name, servers, rate) => {
    const [oursRate, sdkRate] = await interleaved(5, ...servers.map((server) => () => rate(server))).finally(
      () => Promise.all(servers.map(({ stop }) => stop())),
    );
    return row(
      `Small calls, ${name}`,
      perSecond(oursRate),
      `SDK: ${perSecond(sdkRate)}`,
      ['at least', 3],
      oursRate / sdkRate,
    );
  };
  return [
    await compare('stdio', [await started(ours, dir), await started(sdk, dir)], stdioRate),
    await compare(
      'HTTP',
      [await listening([...ours, 'http', '--port', '0'], dir), await listening([...sdk, 'http'], dir)],
      httpRate,
    ),
  ];
}
