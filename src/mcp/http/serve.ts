import { once } from 'node:events';
import { createServer, type Server as Listener } from 'node:http';
import { Server as TlsListener } from 'node:https';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, errorMessage, Failure } from '../../system/failure';
import { log } from '../log';
import { type Server, SHUTDOWN_GRACE_MS, STOP_SIGNALS } from '../server';
import { Accounts } from './accounts';
import { Authenticator } from './auth/authenticator';
import { chooseOwnerProof } from './auth/owner';
import { TokenFile } from './auth/token-file';
import { HTTP_LIMITS } from './limits';
import { Router } from './router';
import type { HttpSettings } from './settings';
import { Site } from './site';
import { Sockets } from './sockets';
import { Certificate } from './tls';

const TICK_MS = 1000;
/** For the last answers to leave. */
const LINGER_MS = 200;

const LISTEN_ADVICE: Record<string, string> = {
  EADDRINUSE: 'The port is in use. Choose another with --port; 0 picks a free one',
  EACCES: 'The port needs privileges. Choose one above 1023 with --port',
  EADDRNOTAVAIL: 'This machine has no such address. Check --host',
  ENOTFOUND: 'The name is unknown. Check --host',
};

function createListener(certificate: Certificate | undefined): Listener {
  const options = {
    headersTimeout: HTTP_LIMITS.headersMs,
    requestTimeout: HTTP_LIMITS.requestMs,
    keepAliveTimeout: HTTP_LIMITS.idleConnectionMs,
    connectionsCheckingInterval: TICK_MS,
    noDelay: true,
  };
  return certificate
    ? new TlsListener({ ...options, ...certificate.pem, handshakeTimeout: HTTP_LIMITS.headersMs })
    : createServer(options);
}

/** Gives the port. */
async function listen(listener: Listener, { host, port }: HttpSettings): Promise<number> {
  try {
    await once(listener.listen({ host, port, backlog: HTTP_LIMITS.connections }), 'listening');
    return (listener.address() as AddressInfo).port;
  } catch (error) {
    const advice = LISTEN_ADVICE[errorCode(error) ?? ''] ?? errorMessage(error);
    throw new Failure('LISTEN_FAILED', `Cannot listen on ${host}, port ${port}. ${advice}.`);
  }
}

function announce({ publicUrl, oauth }: HttpSettings, { localUrl, url }: Site): void {
  log(`listening on ${localUrl}/mcp (legacy SSE: ${localUrl}/sse)`);
  if (publicUrl) log(`clients connect to ${url}/mcp`);
  // A browser does not open the address that stands for all addresses.
  log(`the status page is at ${url.replace(/(?<=\/\/)(0\.0\.0\.0|\[::\])/, hostname())}/`);
  if (oauth?.operators.length === 0)
    log('every login gets the role read. Name those who may operate with --oauth-operators.');
}

/** Serves both HTTP transports on one port, until a signal asks to stop. */
export async function serveHttp(server: Server, settings: HttpSettings): Promise<void> {
  const { tokenFile, oauth, tls, exposedAs } = settings;
  const tokens = tokenFile === undefined ? undefined : new TokenFile(tokenFile, exposedAs !== undefined);
  const certificate = tls && new Certificate(tls.certFile, tls.keyFile);
  const owner = tokens || oauth ? undefined : await chooseOwnerProof();
  server.project.secrets = [tokenFile, tls?.keyFile].flatMap((path) => (path ? resolve(path) : []));
  const listener = createListener(certificate);
  const site = new Site(settings, await listen(listener, settings), certificate);
  const sockets = new Sockets(HTTP_LIMITS.connections);
  const authenticator = new Authenticator(site, tokens, oauth, owner);
  const router = new Router(site, authenticator, new Accounts(server, settings.rateLimit), sockets);

  listener.on('connection', (socket) => sockets.add(socket));
  listener.on('request', (request, response) => router.handle(request, response));
  listener.on('error', (error) => log(`cannot accept a connection: ${error.message}.`));
  process.stderr.on('error', () => {});
  const ticker = setInterval(() => {
    router.tidy();
    if (listener instanceof TlsListener) certificate?.renew(listener);
  }, TICK_MS);

  await new Promise((stop) => {
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
    announce(settings, site);
  });
  clearInterval(ticker);
  const closed = new Promise((done) => listener.close(done));
  await Promise.race([router.stop(), sleep(SHUTDOWN_GRACE_MS)]);
  await Promise.race([closed, sleep(LINGER_MS)]);
}
