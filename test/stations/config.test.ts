import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkStationConfig, stationsForBoard } from '../../src/stations/api';
import { isInside } from '../../src/system/paths';
import { locateProject } from '../../src/system/project';
import { runCli } from '../support/client';
import { FIXTURES, ROOT, tempFolder } from '../support/sandbox';
import { openLab } from './support/lab';

const projectWith = (t, yaml) => locateProject({ project: tempFolder(t, { 'bringup.yaml': yaml }) }, {});

test("the manual's example is valid", (t) => {
  const [, yaml] = /## Drivers\n+```yaml\n(.*?)```/s.exec(
    readFileSync(join(ROOT, 'docs/station-config.md'), 'utf8'),
  );
  const { stations, problems } = checkStationConfig(projectWith(t, yaml));
  assert.deepEqual(problems, []);
  assert.deepEqual(
    stations.map(({ driver }) => driver),
    ['usb', 'gdb', 'commands', 'fpga', 'qemu', 'host', 'qemu', 'host'],
  );
});

test('a mistake names its line and key, and leaves the other stations usable', (t) => {
  const mistakes = {
    'gbd: {}': /bad.gbd is no known key. Did you mean gdb/,
    'board: x': /bad needs one of fpga, gdb, qemu, host, usb, labgrid or commands/,
    'gdb: {}, qemu: {}': /bad.qemu cannot stand beside gdb/,
    'gdb: { server: stlink }': /bad.gdb.server must be one of/,
    'gdb: { port: 70000 }': /bad.gdb.port must be at most 65535/,
    'fpga: {}': /bad.fpga.host is missing/,
    'fpga: { host: "http://rig" }': /bad.fpga.host must be a bare host/,
    'fpga: { host: rig, voltage: 5 }': /bad.fpga.voltage must be one of 1.8, 2.5, 3.3/,
    'host: {}, console: { port: 1 }': /bad.console is not needed/,
    'commands: { flash: west flash }': /bad.commands.flash must be a list/,
    'commands: { flash: [a, "{builddir}"] }': /cannot use \{builddir\}. Did you mean build_dir/,
  };
  for (const [entry, message] of Object.entries(mistakes)) {
    const { stations, problems } = checkStationConfig(
      projectWith(t, `stations:\n  good:\n    host:\n  bad: { ${entry} }\n`),
    );
    assert.deepEqual([stations.length, problems.length], [1, 1]);
    assert.match(problems[0].message, /bringup.yaml:4: stations\./);
    assert.match(problems[0].message, message);
  }
  const { problems } = checkStationConfig(
    projectWith(t, 'locking: { default_timeout: 9, max_timeout: 5 }\naudit: { days: 1 }'),
  );
  assert.match(
    problems.map(({ message }) => message).join(),
    /default_timeout must be at most.*audit.days is no/,
  );
});

test('any name gets a folder of its own inside the state folder', (t) => {
  const names = ['..', '../x', 'a', 'A', '%41.', 'é', '__proto__'];
  const project = projectWith(t, `stations:\n${names.map((name) => `  "${name}": { host: {} }\n`).join('')}`);
  const folders = checkStationConfig(project).stations.map(({ folder }) => folder.toLowerCase());
  assert.equal(new Set(folders).size, names.length);
  assert.ok(folders.every((folder) => isInside(project.stateDir.toLowerCase(), join(folder, '..'))));
});

test('a board is found under either spelling, but not under another core or revision', (t) => {
  const project = projectWith(
    t,
    'stations: { a: { gdb: {}, board: nrf5340dk/nrf5340/cpuapp }, b: { gdb: {}, board: nrf9160dk@0.7.0/nrf9160 }, c: { host: {} } }',
  );
  const boards = {
    nrf5340dk_nrf5340_cpuapp: 'a',
    'nrf5340dk/nrf5340/cpunet': '',
    'nrf9160dk/nrf9160': 'b',
    'nrf9160dk@0.14.0/nrf9160': '',
    'native_sim/native/64': 'c',
  };
  for (const [board, found] of Object.entries(boards))
    assert.equal(
      stationsForBoard({ project }, board)
        .map(({ name }) => name)
        .join(),
      found,
      board,
    );
});

test('the recorded requests replay in order', async (t) => {
  const input = readFileSync(join(FIXTURES, 'requests/stations.jsonl'), 'utf8');
  const { stdout } = await runCli(openLab(t).dir, ['--sequential'], { input });
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).result.structuredContent);
  assert.deepEqual(results.map(({ code }) => code ?? 'ok').join(), 'ok,ok,STATION_LOCKED,ok,ok,ok');
  assert.deepEqual(
    results[5].entries.map(({ result }) => result),
    ['success', 'success', 'refused', 'success'],
  );
});
