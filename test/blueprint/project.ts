import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../support/client';
import { openTools } from '../support/in-process';
import { FIXTURES, tempFolder, writeFiles } from '../support/sandbox';

export const QUEUE = 'pending_updates.json';
export const TIME = '2026-02-10T16:00:00.000Z';

export const cycle = (id, fields = {}) => ({
  [`pdca/cycles/${id}.json`]: { id, status: 'active', current_phase: 'plan', ...fields },
});

export const run = (id, fields = {}) => ({
  [`pipeline/runs/${id}.json`]: { id, status: 'running', preset: 'minimal', current_phase: 1, ...fields },
});

/** An entry as the plugin's own server writes it. */
export const pluginEntry = (fields) => ({
  type: fields.run_id ? 'pipeline' : 'pdca',
  timestamp: TIME,
  ...fields,
});

/** A repository whose `.blueprint` holds `files`. Its tools are set up on the first call. */
export function blueprintProject(t, files = {}, others = {}) {
  const dir = tempFolder(t, { '.git/keep': '', ...others });
  const root = writeFiles(join(dir, '.blueprint'), files);
  let server: ReturnType<typeof openTools>;
  const call = (name, args = {}) => {
    server ??= openTools(t, dir);
    return server.call(name, args);
  };
  return {
    dir,
    root,
    call,
    write: (more) => writeFiles(root, more),
    text: (name) => readFileSync(join(root, name), 'utf8'),
    json: (name) => JSON.parse(readFileSync(join(root, name), 'utf8')),
    cycle: async (cycle_id) => (await call('pdca_status', { cycle_id })).data.cycles[0],
    run: async (run_id) => (await call('pipeline_progress', { run_id })).data.pipelines[0],
    async apply() {
      const { status, stdout } = await runCli(dir, ['apply-updates', '--json']);
      return { exit: status, ...JSON.parse(stdout) };
    },
  };
}

export function sampleProject(t) {
  const project = blueprintProject(t);
  cpSync(join(FIXTURES, 'blueprint'), project.dir, { recursive: true });
  return project;
}

/** Every file under a folder, with its text. */
export function snapshot(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}
