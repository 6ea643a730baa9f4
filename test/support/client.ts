import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { afterTest, cleanEnv, MAIN } from './sandbox';

/** Starts the compiled server on stdio, under the command `wrapper`, and stops it after the test. */
export function startServer(t, cwd, { args = [], env = {}, wrapper = [], main = MAIN } = {}) {
  const [program, ...words] = [...wrapper, process.execPath, main, ...args];
  const child = spawn(program, words, {
    cwd,
    env: cleanEnv(env, cwd),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const waiting = new Map();
  const messages = [];
  let lastId = 0;

  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    messages.push(message);
    waiting.get(message.id)?.(message);
  });
  child.stdin.on('error', () => {});
  afterTest(t, () => child.kill(wrapper.length > 0 ? 'SIGKILL' : 'SIGTERM') && exited);

  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const request = (method, params = undefined) => {
    send({ id: ++lastId, method, params });
    return new Promise((resolve) => waiting.set(lastId, resolve));
  };
  return {
    child,
    exited,
    /** Everything that the server has sent. */
    messages,
    send,
    request,
    /** Cancels the latest request, which then gets no answer. */
    cancelLast: () => send({ method: 'notifications/cancelled', params: { requestId: lastId } }),
    /** Gives the tool's result object. */
    async call(name, args = {}, _meta = undefined) {
      const { result, error } = await request('tools/call', { name, arguments: args, _meta });
      if (error) throw new Error(error.message);
      return result.structuredContent;
    },
  };
}

/** Runs the compiled program to its end. */
export async function runCli(cwd, args, { env = {}, input = '' } = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], { cwd, env: cleanEnv(env, cwd) });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const [status] = await once(child, 'close');
  return { status, ...output };
}
