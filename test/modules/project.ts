import { join } from 'node:path';
import { openTools } from '../support/in-process';
import { tempFolder, writeFiles } from '../support/sandbox';

export const MAIN_C = 'int main(void) { return 0; }\n';

/** A command that needs nothing but Node. */
export const script = (code) => [process.execPath, '-e', `const fs = require('fs'); ${code}`];

/** A project with one module, `modules/demo`, and its server. */
export function moduleProject(t, files, { env = {}, others = {} } = {}) {
  const root = tempFolder(t, { '.bringup/.gitignore': '*\n', ...others });
  const dir = writeFiles(join(root, 'modules/demo'), files);
  const { call } = openTools(t, root, { env });
  return {
    root,
    dir,
    call,
    write: (more) => writeFiles(dir, more),
    paths: (...names) => names.map((name) => join(dir, name)),
    build: (args = {}) => call('start_module_build', { module_name: 'demo', ...args }),
    log: async () => (await call('build_log', { build_id: 'last' })).text,
  };
}
