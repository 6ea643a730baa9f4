import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

/** Nothing else is passed on: NODE_EXTRA_CA_CERTS alone triples a bare start, which hides real ratios. */
export const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(PATH|HOME|ZEPHYR_.*|CROSS_COMPILE|.*_TOOLCHAIN_PATH)$/.test(name),
  ),
);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes each measure in turn, round after round, and gives their medians. A first round warms up. */
export async function interleaved(rounds, ...measures) {
  const samples = measures.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, measure] of measures.entries()) samples[index].push(await measure());
  }
  return samples.map((values) => values.slice(1).sort((a, b) => a - b)[Math.floor(rounds / 2)]);
}

export const message = (id, method, params = {}) =>
  `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
export const HELLO = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'bench', version: '1' },
};

export function statusMiB(pid, field) {
  return (
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
  );
}

/** A node program that answers a line with a line. */
export function launch(args, cwd, env = {}) {
  const child = spawn(process.execPath, args, { cwd, env: { ...ENV, ...env } });
  const lines = createInterface({ input: child.stdout });
  const reading = lines[Symbol.asyncIterator]();
  const next = async () => (await reading.next()).value;
  return {
    child,
    lines,
    next,
    async call(name, args = {}) {
      child.stdin.write(message(1, 'tools/call', { name, arguments: args }));
      return JSON.parse(await next()).result.structuredContent;
    },
    stop: () => child.kill() && once(child, 'exit'),
  };
}

/** Times a call that must succeed. */
export const timeCall = (server, name, args) =>
  timed(async () => {
    const result = await server.call(name, args);
    if (!result.success) throw new Error(result.error);
  });

export const ms = (value) => `${value < 10 ? value.toFixed(1) : Math.round(value)} ms`;
export const mib = (value) => `${value.toFixed(1)} MiB`;

/** One line of the report. */
export function row(work, ours, peer, [relation, target], figure, unit = '×') {
  const holds = relation === 'at most' ? figure <= target : figure >= target;
  return {
    work,
    ours,
    peer,
    result: `${figure.toFixed(figure < 10 ? 2 : 0)}${unit}`,
    target: `${relation} ${target}${unit}`,
    holds,
  };
}
