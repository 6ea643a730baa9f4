import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { endMembers } from '../../src/system/process-tree';

export const ROOT = join(__dirname, '../..');
export const MAIN = join(ROOT, 'dist/main.js');
export const FIXTURES = join(ROOT, 'fixtures');

const cleanUps = new WeakMap();

/** Like `t.after`, but last registered runs first, so a server stops before its folder goes. */
export function afterTest(t, cleanUp) {
  if (!cleanUps.has(t)) {
    cleanUps.set(t, []);
    t.after(async () => {
      for (const step of cleanUps.get(t).reverse()) await step();
    });
  }
  cleanUps.get(t).push(cleanUp);
}

/** Writes `{ 'a/b.txt': 'text' }`. An object is written as JSON; text that starts with `#!` is executable. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const data = typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content);
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), data, { mode: String(data).startsWith('#!') ? 0o755 : 0o644 });
  }
  return dir;
}

/** For each temporary folder, whether the product was started in it. */
const folders = new Map();
const markerOf = (dir) => `BRINGUP_TEST_${basename(dir).slice(-6)}`;

/**
 * A folder that is removed after the test. Supervisors and keepers outlive their server by design, and would
 * write into it meanwhile. So whatever descends from a process that `cleanEnv` marked for it is ended first.
 */
export function tempFolder(t, files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'bringup-')));
  folders.set(dir, false);
  afterTest(t, async () => {
    if (folders.get(dir)) await endMembers({ marker: markerOf(dir) }, 1000);
    folders.delete(dir);
    rmSync(dir, { recursive: true, force: true });
  });
  return writeFiles(dir, files);
}

/** Waits for a truthy value. The limit guards against a hang; it is no speed target. */
export async function eventually(probe, limitMs = 60_000) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(15)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Never became true: ${probe}`);
}

/** The environment without what would point the product at the developer's own folders, for a start in `cwd`. */
export function cleanEnv(extra = {}, cwd = '') {
  const {
    ZEPHYR_WORKSPACE,
    ZEPHYR_BASE,
    CLAUDE_PROJECT_DIR,
    NODE_EXTRA_CA_CERTS,
    NODE_TEST_CONTEXT,
    ...env
  } = process.env;
  const folder = [...folders.keys()].find((dir) => cwd.startsWith(dir));
  if (folder) {
    folders.set(folder, true);
    env[markerOf(folder)] = '1';
  }
  // No test may find, let alone flash, a board on the developer's own desk.
  return { ...env, BRINGUP_USB_ROOT: join(FIXTURES, 'no-such-folder'), ...extra };
}
