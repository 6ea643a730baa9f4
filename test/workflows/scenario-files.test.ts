// What is refused before anything is built.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { TOOLSETS } from '../../dist/catalog';
import { locateProject } from '../../dist/system/project';
import { openScenario, resolveScenario } from '../../dist/workflows/scenarios/read';
import { openTools } from '../support/in-process';
import { tempFolder, writeFiles } from '../support/sandbox';

const FILE = 'modules/calc/scenarios/a.yaml';
const project = (t, files = {}) => tempFolder(t, { 'modules/calc/Makefile': 'all:\n', ...files });

test('a mistake in a scenario is refused with its line and the nearest word', async (t) => {
  const dir = project(t);
  const { call } = openTools(t, dir);
  for (const [text, error] of [
    ['', /a\.yaml:1: the file must hold arguments/],
    ['stepz: []', /a\.yaml:1: stepz is no known key.*mean steps/],
    ['expect: a\nbackground: true', /a\.yaml:2: background belongs in the call/],
    ['steps:\n  - expect: a\n  - expct: b', /a\.yaml:3: steps\[1\]\.expct is no kind of step.*mean expect/],
    ['steps:\n  - expect: a\n    withn: 1s', /a\.yaml:3: .*withn is no known key.*mean within/],
    ['steps:\n  - wait: 5', /a\.yaml:2: .*with its unit/],
    ['steps:\n  - expect:', /a\.yaml:2: .*is missing/],
    ['steps:\n  - match: "("', /a\.yaml:2: steps\[0\]\.match/],
    ['steps:\n  - send_hex: a5 0', /a\.yaml:2: steps\[0\]\.send_hex/],
    ['steps:\n  - expect: a\n    within: 1s\n    not_before: 2s', /a\.yaml:4: .*later than within/],
    ['steps:\n  - { expect: a, send: b }', /a\.yaml:2: .*has both/],
    ['steps: []', /a\.yaml:1: steps needs at least one/],
    ['steps: [expect: a]\nhold_s: 3', /a\.yaml:2: hold_s cannot go with "steps"/],
    ['expect: a\nexpect_timeout_s: soon', /a\.yaml:2: expect_timeout_s must be a number/],
    ['expect: a\nreject:', /a\.yaml:2: reject is missing/],
    ['expect: [a', /a\.yaml:1: /],
  ]) {
    writeFiles(dir, { [FILE]: text });
    for (const result of [
      await call('run_firmware', { scenario: 'a' }),
      await call('run_tests', { path: '.' }),
    ]) {
      assert.equal(result.code, 'INVALID_ARGUMENTS', text);
      assert.match(result.error, error);
    }
  }
  assert.ok(!existsSync(join(dir, '.bringup/jobs')));
});

test('a name that is unknown, or is that of two scenarios, is refused', async (t) => {
  const other = { 'modules/other/Makefile': 'all:\n', 'modules/other/scenarios/a.yaml': 'expect: a' };
  const { call } = openTools(t, project(t, { [FILE]: 'expect: a', 'loose.yaml': 'expect: a', ...other }));
  const errorOf = async (scenario) => (await call('run_firmware', { scenario })).error;
  assert.match(await errorOf('aa'), /no name in a scenarios\/ folder.*mean a/);
  assert.match(await errorOf('a'), /names both .*calc.* and .*other/);
  assert.match(await errorOf('loose.yaml'), /lies in no scenarios\/ folder/);
});

test("a scenario's arguments meet the caller's role, toolsets and path checks", (t) => {
  const outside = tempFolder(t, { 'old.exe': '#!/bin/sh\n' });
  const dir = project(t, { [FILE]: `firmware_path: ${outside}/old.exe\nexpect: a` });
  const caller = { name: 'ann', role: 'operate', remote: true };
  const resolve = (changes) => {
    const context = {
      project: locateProject({ project: dir }, {}),
      caller,
      tools: TOOLSETS.stations,
      ...changes,
    };
    return resolveScenario(context, openScenario(context, join(dir, FILE)), {}, { caller, leases: {} });
  };
  assert.throws(() => resolve({}), { code: 'PATH_NOT_ALLOWED' });
  assert.throws(() => resolve({ caller: { ...caller, role: 'read' } }), { code: 'FORBIDDEN' });
  assert.throws(() => resolve({ tools: TOOLSETS.zephyr }), { code: 'FORBIDDEN' });
  writeFiles(dir, { [FILE]: 'firmware_path: ../app.exe\nexpect: a', 'modules/calc/app.exe': '#!/bin/sh\n' });
  assert.equal(resolve({}).subject.firmware_path, join(dir, 'modules/calc/app.exe'));
});

test("steps that the call gives are not placed at the lines of the file's own", (t) => {
  const text = 'firmware_path: ../app.exe\nsteps:\n  - expect: a\n';
  const dir = project(t, { [FILE]: text, 'modules/calc/app.exe': '#!/bin/sh\n' });
  const caller = { name: 'ann', role: 'operate', remote: false };
  const context = { project: locateProject({ project: dir }, {}), caller, tools: TOOLSETS.stations };
  const linesFor = (call) =>
    resolveScenario(context, openScenario(context, join(dir, FILE)), call, { caller, leases: {} }).request
      .script.origin.lines;
  assert.deepEqual([{}, { steps: [{ expect: 'b' }] }, { expect: ['b'] }].map(linesFor), [[3], [], []]);
});
