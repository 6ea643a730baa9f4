import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { writeFiles } from '../support/sandbox';
import { recorded, STM32 } from './support';

const NO_FILES = {
  defconfigs: [],
  fragments: [],
  extraFragments: [],
  devicetreeRoots: [],
  dtcFlags: [],
  extraModules: [],
};

for (const edited of ['shared/pins.dtsi', 'apps/hello/app.overlay'])
  test(`a devicetree is resolved again if ${edited} is written meanwhile`, {
    skip: process.platform !== 'linux',
  }, async (t) => {
    const { dir, calls, script, held, release } = fakeWorkspace(t, {
      'zephyr/VERSION': 'VERSION_MAJOR = 4\nVERSION_MINOR = 3\nPATCHLEVEL = 0\n',
      'shared/pins.dtsi': 'old',
    });
    const described = {
      board: recorded(STM32),
      files: { ...NO_FILES, sources: [join(dir, 'shared/pins.dtsi')] },
    };
    script({ hold: join(dir, 'released'), files: { 'real-board.json': JSON.stringify(described) } });
    const tools = openTools(t, dir);
    const build = () => tools.call('build', { app: 'hello', board: 'b', simulate: true });
    const resolvings = () => calls().filter(({ args }) => args.includes('-DSUB_COMPONENTS=dts')).length;

    const first = build();
    await held();
    writeFiles(dir, { [edited]: 'new' });
    release();
    assert.equal((await first).success, true);
    assert.equal(resolvings(), 2);
    await build();
    assert.equal(resolvings(), 2);
  });
