// What becomes of a run's lines, a race's report and a repeated run. All in process.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findCrashes } from '../../src/formats/console/crash-reader';
import { parseLcov } from '../../src/formats/coverage/lcov';
import { statementAt } from '../../src/formats/coverage/statements';
import { traceOfLogs } from '../../src/formats/coverage/traces';
import { Failure } from '../../src/system/failure';
import { reportOf, sumOfReports } from '../../src/workflows/measure/coverage/report';
import { repeated } from '../../src/workflows/measure/repeat';
import { instrumentArguments } from '../../src/zephyr/builds/instrumented';
import { openTools } from '../support/in-process';
import { needs } from '../support/needs';
import { tempFolder, writeFiles } from '../support/sandbox';

/** One character for each line: `+` ran, `-` did not, and any other has no code. */
const linesOf = (marks) =>
  new Map([...marks].flatMap((mark, at) => ('+-'.includes(mark) ? [[at + 1, mark === '+']] : [])));

test('the changed lines that did not run are told apart from the others', needs('git'), async (t) => {
  const dir = tempFolder(t, {
    'a b.c': 'a\nb\nc\nd\ne\nf\n',
    'same.c': 'a\n',
    'gone.c': '',
    '.gitignore': 'made.c\n',
  });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: dir });
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-m', 'start'],
    ['rm', 'gone.c'],
  ])
    git(...args);
  for (const setting of ['color.ui always', 'diff.interHunkContext 9', 'diff.external false'])
    git('config', ...setting.split(' '));
  writeFiles(dir, {
    'a b.c': 'A\nB\nc\nD\n\nE\nf\n',
    'new.c': 'a\nb\n',
    'unlisted.c': 'a\n',
    'made.c': '',
    'notes.txt': '',
  });
  git('add', 'a b.c');
  const [edited, same, added] = ['a b.c', 'same.c', 'new.c'].map((name) => join(dir, name));
  const coverage = new Map([
    [edited, linesOf('+--- --')],
    [same, linesOf('-')],
    [added, linesOf('-+')],
  ]);
  const report = await reportOf(coverage, join(dir, 'coverage.info'), dir);
  assert.deepEqual(report, {
    changed_missed: { [edited]: ['2', '4-6'], [added]: ['1'] },
    changed_absent: [join(dir, 'unlisted.c')],
    lines: 9,
    covered: 2,
    missed: { [edited]: ['2-7'], [added]: ['1'], [same]: ['1'] },
    ranges_omitted: undefined,
    lcov: join(dir, 'coverage.info'),
  });
  assert.deepEqual(parseLcov(readFileSync(report.lcov, 'utf8')), coverage);
});

test('a change to a later line of a statement counts for its first', () => {
  const texts = ['LOG_WRN("%d",', '', '        value);', 'return;', '} else {', 'other();', '', 'last();'];
  const lines = linesOf('-    -');
  assert.deepEqual([statementAt(1, lines, texts), statementAt(6, lines, texts)], [[1, 3, 4], [6]]);
});

test('a changed statement that has no code is named, and no declaration is', needs('git'), async (t) => {
  const source = `enum mode {
    FAST = 1,
    SLOW = 2
};
#define TWICE(x) { \\
    x++; \\
}
int main(void)
{
    int unset;
    ARG_UNUSED(unset);
    total =
        sum();
    if (IS_ENABLED(CONFIG_RADIO)) {
        send(1,
             2);
    }
    /* Not yet:
    retry(); */
    rest();
#ifdef CONFIG_FAN
    fan->speed += 1;
#endif
}
`;
  const dir = tempFolder(t, { 'old.h': 'static inline int old(void)\n{\n    return 1;\n}\n' });
  for (const args of ['init -q', 'add .', '-c user.name=t -c user.email=t@example.com commit -m start'])
    execFileSync('git', args.split(' '), { cwd: dir });
  writeFiles(dir, { 'main.c': source, 'new.h': 'static inline int unused(void)\n{\n    return 1;\n}\n' });
  const coverage = new Map([[join(dir, 'main.c'), new Map([13, 20].map((line) => [line, true]))]]);
  assert.deepEqual(
    (await reportOf(coverage, join(dir, 'coverage.info'), dir)).changed_absent,
    ['main.c:15-16', 'main.c:22', 'new.h:3'].map((place) => join(dir, place)),
  );
});

test('without git nothing is said of changes, and a line has run if it has in any run', async (t) => {
  const dir = tempFolder(t);
  const file = join(dir, 'main.c');
  const of = (marks, name) => reportOf(new Map([[file, linesOf(marks)]]), join(dir, name), dir);
  const reports = [await of('+-- ', 'one'), await of('-+--', 'other')];
  assert.equal(reports[0].changed_missed, null);
  assert.deepEqual(sumOfReports(reports), new Map([[file, linesOf('++--')]]));
});

test('a long list of missed lines is cut, and says so', async (t) => {
  const dir = tempFolder(t);
  const coverage = new Map(
    Array.from({ length: 200 }, (_, at) => [join(dir, `${at}.c`), linesOf('+-'.repeat(100))]),
  );
  const report = await reportOf(coverage, join(dir, 'coverage.info'));
  assert.ok(JSON.stringify(report).length < 4096, `${JSON.stringify(report).length} bytes`);
  assert.equal(Object.values(report.missed).flat().length + report.ranges_omitted, 20_000);
});

test("of a block in QEMU's log, only the first instruction is known to have been reached", () => {
  const arm =
    '----------------\nIN: main\n0x00000b5c:  b508       push     {r3, lr}\n0x00000b5e:  4802       ldr      r0, [pc, #8]\n\n';
  const riscv =
    '----------------\nIN: \nPriv: 3; Virt: 0\n0x80000010:  1141              addi                    sp,sp,-16\n\n';
  assert.deepEqual([0xb5c, 0xb5e, 0x80000010].map(traceOfLogs([arm, riscv])), [true, false, true]);
});

test('a race is read once its line is whole', () => {
  const line = 'RACE on 0x805c0a0: thread 0x804a1f2 0x804b000 handler 0x804a100.';
  const [{ cause, isFatal, accesses }] = findCrashes(`${line}\n`);
  assert.deepEqual(
    [cause, isFatal, accesses],
    [{ kind: 'race', address: 0x805c0a0 }, true, { thread: [0x804a1f2, 0x804b000], handler: [0x804a100] }],
  );
  assert.deepEqual(findCrashes(line.slice(0, -3)), []);
});

test("the caller's own extra modules stay in an instrumented build", () => {
  const [modules, ...options] = instrumentArguments({ one: ['A', 'B=2'] }, [
    '-DEXTRA_ZEPHYR_MODULES:PATH=/x;/y',
    '-DOTHER=1',
  ]);
  assert.match(modules, /^-DEXTRA_ZEPHYR_MODULES=\/x;\/y;.*instruments$/);
  assert.deepEqual(options, ['-DCONFIG_A=y', '-DCONFIG_B=2']);
});

function fakeJob() {
  const reported = { verdict: null };
  return { reported, report: (fields) => Object.assign(reported, fields), log() {} };
}

test('repeated runs are counted, and the first failure stands with nothing of a later run', async () => {
  const job = fakeJob();
  const verdicts = { 11: 'crashed', 12: 'timeout', 13: 'crashed' };
  const runs = repeated(job, { repeat: 5, seed: 10 }, async (seed) => {
    job.report({ seed, console: `run ${seed}` });
    if (verdicts[seed]) throw new Failure('RUN_FAILED', `Bad ${seed}.`, { verdict: verdicts[seed] });
    job.report({ verdict: 'passed', watched_s: 1 });
  });
  await assert.rejects(runs, {
    message: '3 of 5 runs did not pass. The first has seed 11. Bad 11.',
    details: { verdict: 'crashed' },
  });
  assert.deepEqual(JSON.parse(JSON.stringify(job.reported)), {
    verdict: null,
    seed: 11,
    console: 'run 11',
    runs: { passed: 2, crashed: 2, timeout: 1 },
  });
});

test('a station that breaks between two runs leaves no verdict', async () => {
  const job = fakeJob();
  const runs = repeated(job, { repeat: 3 }, async (seed) => {
    if (seed === 2) throw new Failure('STATION_ERROR', 'Broken.');
    job.report({ verdict: 'passed' });
  });
  await assert.rejects(runs, { code: 'STATION_ERROR' });
  assert.deepEqual([job.reported.verdict, job.reported.runs], [null, { passed: 1 }]);
});

test('what cannot be measured is refused before anything is built', async (t) => {
  const desk = { board: 'nucleo_f401re', commands: { flash: ['true'] }, console: { device: '/dev/null' } };
  const dir = tempFolder(t, {
    'bringup.json': { builtin_stations: true, stations: { desk } },
    '.west/config': '[manifest]\npath = zephyr\n',
    'app/CMakeLists.txt': 'find_package(Zephyr)\n',
    'app/prj.conf': '',
    'bin/west': '#!/bin/sh\n',
    program: '#!/bin/sh\n',
  });
  const { call } = openTools(t, dir, { env: { PATH: join(dir, 'bin') } });
  const cases = [
    [
      { app: 'app', station: 'desk', measure: ['coverage'] },
      'UNSUPPORTED',
      /desk cannot measure coverage: hardware/,
    ],
    [{ app: 'app', board: 'qemu_cortex_m3', sanitize: true }, 'UNSUPPORTED', /qemu cannot sanitize/],
    [{ app: 'app', station: 'desk', seed: 3 }, 'UNSUPPORTED', /desk cannot take a seed/],
    [{ firmware_path: 'program', measure: ['coverage'] }, 'UNSUPPORTED', /only a Zephyr app/],
    [{ app: 'app', station: 'desk', measure: ['speed'] }, 'INVALID_ARGUMENTS', /one of coverage/],
  ];
  for (const [args, code, message] of cases) {
    const result = await call('run_firmware', { expect: ['x'], ...args });
    assert.deepEqual([result.code, result.build_id], [code, undefined], result.error);
    assert.match(result.error, message);
  }
});
