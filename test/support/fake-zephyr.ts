import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { identify } from '../../src/system/process-identity';
import { eventually, tempFolder, writeFiles } from './sandbox';

export function appFiles(folder) {
  return {
    [`${folder}/CMakeLists.txt`]: 'cmake_minimum_required(VERSION 3.20)\nfind_package(Zephyr)\n',
    [`${folder}/prj.conf`]: '',
    [`${folder}/src/main.c`]: 'int main(void) { return 0; }\n',
  };
}

/** A workspace with the app `hello`, whose `.venv` holds the stand-in of fake-west.js. */
export function fakeWorkspace(t, files = {}) {
  const dir = tempFolder(t, {
    '.west/config': '[manifest]\npath = zephyr\n',
    '.venv/bin/west': `#!${process.execPath}\nrequire(${JSON.stringify(join(__dirname, 'fake-west.js'))});\n`,
    'zephyr/VERSION': 'VERSION_MAJOR = 4\nVERSION_MINOR = 1\nPATCHLEVEL = 0\n',
    ...appFiles('apps/hello'),
    ...files,
  });
  const events = () => {
    const file = join(dir, 'west-calls.jsonl');
    return existsSync(file)
      ? readFileSync(file, 'utf8')
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];
  };
  const script = (behaviour, app = 'apps/hello') => writeFiles(dir, { [`${app}/fake.json`]: behaviour });
  return {
    dir,
    events,
    script,
    /** Each call of west, with its `args` and `env`. */
    calls: () => events().filter((event) => event.args),
    /** Makes the app's builds wait until `release`. */
    hold: (app = undefined) => script({ hold: join(dir, 'released') }, app),
    release: () => writeFiles(dir, { released: '' }),
    /** Waits until `count` builds are held, and gives the pids of the last one's west and grandchild. */
    held: (count = 1) => eventually(() => events().filter((event) => event.holding)[count - 1]?.holding),
  };
}

export const allEnded = (pids) => pids.every((pid) => !identify(pid));
