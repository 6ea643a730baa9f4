import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { request as plainRequest } from 'node:http';
import { request as tlsRequest } from 'node:https';
import { join } from 'node:path';
import { afterTest, cleanEnv, eventually, MAIN, tempFolder } from '../../support/sandbox';
import { holdsIn, initialize, resultOf, stateless, toolCall, VERSION_KEY, WITH_HOLD } from './messages';

export const TOKENS = {
  first: 'token-of-the-first-caller',
  second: 'token-of-the-second-caller',
  viewer: 'token-of-the-viewer',
};
export const TOKEN_LINES = `first operate ${TOKENS.first}\nsecond operate ${TOKENS.second}\nviewer read ${TOKENS.viewer}\n`;
export const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** A self-signed certificate for loopback. Needs openssl. */
export function makeCertificate(t) {
  const dir = tempFolder(t);
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(dir, name));
  const options =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=bringup-test';
  const names = 'subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:bench-1.example';
  execFileSync('openssl', [...options.split(' '), '-addext', names, '-out', cert, '-keyout', key], {
    stdio: 'pipe',
  });
  return { cert, key, ca: readFileSync(cert), args: ['--tls-cert', cert, '--tls-key', key] };
}

/** Gives the response once its headers are in. `messages` and `text` fill as the body arrives. */
export function open(url, { body = undefined, headers = {}, ...options } = {}) {
  const payload = typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body;
  const defaults = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const given = Object.entries({ ...defaults, ...headers }).filter(([, value]) => value !== undefined);
  const request = (url.startsWith('https') ? tlsRequest : plainRequest)(url, {
    method: body === undefined ? 'GET' : 'POST',
    headers: Object.fromEntries(given),
    ...options,
  });
  return new Promise((resolve, reject) => {
    request.on('error', reject).end(payload);
    request.on('response', (response) => {
      const { statusCode: status, headers } = response;
      const reply = {
        status,
        headers,
        text: '',
        isStream: headers['content-type'] === 'text/event-stream',
        ended: new Promise((ended) => response.on('close', ended)),
        response,
        get messages() {
          if (!this.isStream) return this.text ? [JSON.parse(this.text)] : [];
          return [...this.text.matchAll(/^event: message\ndata: (.*)\n\n/gm)].map(([, data]) =>
            JSON.parse(data),
          );
        },
        get answer() {
          return this.messages.at(-1);
        },
      };
      response.setEncoding('utf8').on('error', () => {});
      response.on('data', (text) => {
        reply.text += text;
      });
      resolve(reply);
    });
  });
}

/** Gives the whole response. */
export async function send(url, options = {}) {
  const reply = await open(url, options);
  await reply.ended;
  return reply;
}

/** The headers that repeat a stateless request's body. */
export const mirrored = ({ method, params }) => ({
  'mcp-protocol-version': params._meta[VERSION_KEY],
  'mcp-method': method,
  'mcp-name': params.name ?? params.uri,
});

/** Starts `bringup http` on a free port, and stops it after the test. */
export async function startHttp(
  t,
  {
    args = [],
    dir = tempFolder(t),
    env = WITH_HOLD,
    tokens = '',
    tls = undefined,
    command = 'http',
    main = MAIN,
  } = {},
) {
  const tokenFile = join(tempFolder(t, { tokens }), 'tokens');
  chmodSync(tokenFile, 0o600);
  const options = [
    '--port',
    '0',
    ...args,
    ...(tokens ? ['--token-file', tokenFile] : []),
    ...(tls?.args ?? []),
  ];
  const child = spawn(process.execPath, [main, command, ...options], { cwd: dir, env: cleanEnv(env, dir) });
  const exited = once(child, 'exit');
  afterTest(t, () => child.kill() && exited);
  let log = '';
  for (const output of [child.stdout, child.stderr]) {
    output.on('data', (text) => {
      log += text;
    });
  }
  const [, url] = await eventually(() => {
    if (child.exitCode !== null) throw new Error(`The server ended: ${log}`);
    return /listening on (\S+)\/mcp/.exec(log);
  });

  const post = (body, headers = {}) => send(`${url}/mcp`, { body, headers, ca: tls?.ca });
  const ask = (message, headers = {}) =>
    post(stateless(message), { ...mirrored(stateless(message)), ...headers });
  return {
    child,
    exited,
    dir,
    url,
    tokenFile,
    holds: holdsIn(dir),
    log: () => log,
    post,
    /** Sends a request in the stateless era. */
    ask,
    /** Gives the result object of a stateless call. */
    call: async (name, input = {}, headers = {}) =>
      resultOf((await ask(toolCall(1, name, input), headers)).answer),
    /** Gives the headers that continue a new session. */
    async session(headers = {}, revision = undefined) {
      const reply = await post(initialize(revision), headers);
      return { ...headers, 'mcp-session-id': reply.headers['mcp-session-id'] };
    },
    /** Opens a legacy SSE session. */
    async events(headers = {}) {
      const stream = await open(`${url}/sse`, { headers, ca: tls?.ca });
      const [, path] = await eventually(() => /^event: endpoint\ndata: (.*)\n\n/.exec(stream.text));
      return {
        stream,
        path,
        post: (body, as = headers) => send(url + path, { body, headers: as, ca: tls?.ca }),
      };
    },
  };
}
