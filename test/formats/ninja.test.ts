import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parseNinjaDeps } from '../../src/formats/build-tools/ninja';
import { compiledByNinja } from '../../src/jobs/building/listed-inputs';
import { rounds, seeded } from '../support/fuzz';
import { needs } from '../support/needs';
import { tempFolder, writeFiles } from '../support/sandbox';

const PLAN = `rule cc
  command = cc -MMD -MF $out.d -c $in -o $out
  depfile = $out.d
  deps = gcc
build main.o: cc main.c
`;

test("real ninja's log gives its paths, and a damaged one does no harm", needs('ninja', 'cc'), (t) => {
  const dir = tempFolder(t, { 'build.ninja': PLAN, 'main.c': '#include "µ pins.h"\n', 'µ pins.h': '' });
  execFileSync('ninja', { cwd: dir });
  const log = readFileSync(join(dir, '.ninja_deps'));
  const { paths, inputs } = parseNinjaDeps(log);
  assert.deepEqual(
    [paths, [...inputs.get(0)]],
    [
      ['main.o', 'main.c', 'µ pins.h'],
      [1, 2],
    ],
  );

  const { below } = seeded();
  for (let round = 0; round < rounds(500); round++) {
    const damaged = Buffer.from(log.subarray(0, below(log.length + 1)));
    damaged[below(log.length)] = below(256);
    assert.ok((parseNinjaDeps(damaged)?.paths.length ?? 0) <= damaged.length / 4);
  }
});

test('a log of another version is not read: the ninja that wrote it is asked', needs('ninja', 'cc'), (t) => {
  const dir = tempFolder(t, {
    'real/build.ninja': PLAN.replace('main.c', '../main.c'),
    'main.c': '#include "µ pins.h"\n',
    'µ pins.h': '',
  });
  execFileSync('ninja', { cwd: join(dir, 'real') });
  writeFiles(dir, {
    'newer/.ninja_deps': '# ninjadeps\n\x05\0\0\0of another layout',
    'newer/CMakeCache.txt': `CMAKE_MAKE_PROGRAM:FILEPATH=${dir}/ninja\n`,
    ninja: '#!/bin/sh\ncd ../real && exec ninja "$@"\n',
  });
  assert.deepEqual(compiledByNinja(join(dir, 'newer')), [join(dir, 'main.c'), join(dir, 'µ pins.h')]);
});
