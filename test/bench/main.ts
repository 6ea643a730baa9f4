// Measures each piece of work beside its peer, and prints the table of docs/performance.md. Linux only.
// Run: npm run bench [-- GROUP…]

import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../support/sandbox';
import { evaluate } from './debugger';
import { lookup } from './lookup';
import { calls, start } from './protocol';
import { audit, blueprint, logs } from './scale';
import { steps } from './steps';
import { configure, edit, idle, measures, run, samples, simulation, twister } from './zephyr';

const GROUPS = {
  start,
  calls,
  idle,
  edit,
  configure,
  samples,
  twister,
  run,
  steps,
  measures,
  simulation,
  evaluate,
  lookup,
  logs,
  blueprint,
  audit,
};

async function main(names) {
  const needsPeers = names.length === 0 || names.includes('start') || names.includes('calls');
  if (needsPeers && !existsSync(join(ROOT, 'test/interop/node_modules')))
    throw new Error('The peers are missing. Run: npm ci --prefix test/interop');
  const unknown = names.find((name) => !GROUPS[name]);
  if (unknown) throw new Error(`No group "${unknown}". Choose from: ${Object.keys(GROUPS).join(', ')}.`);
  console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}\n`);
  console.log('| Work | bringup | Peer | Result | Target |\n| --- | --- | --- | --- | --- |');
  for (const name of names.length > 0 ? names : Object.keys(GROUPS)) {
    const dir = mkdtempSync(join(tmpdir(), 'bringup-bench-'));
    const rows = await GROUPS[name](dir).finally(() => rmSync(dir, { recursive: true, force: true }));
    if (typeof rows === 'string') console.log(`| ${name} | skipped: ${rows} | | | |`);
    for (const { work, ours, peer, result, target, holds } of typeof rows === 'string' ? [] : rows) {
      console.log(`| ${work} | ${ours} | ${peer} | ${result} | ${target}${holds ? '' : ': MISSED'} |`);
      if (!holds) process.exitCode = 1;
    }
  }
}

main(process.argv.slice(2));
