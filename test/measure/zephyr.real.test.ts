import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parseLcov } from '../../src/formats/coverage/lcov';
import { needsZephyr } from '../support/needs';
import { realProject } from '../support/real-zephyr';
import { writeFiles } from '../support/sandbox';

const HOST = { env: { ZEPHYR_TOOLCHAIN_VARIANT: 'host' } };
const onBoard = (board) => (board === 'native_sim' ? HOST : {});

function hazards(t, board) {
  const { dir, server } = realProject(t, onBoard(board));
  /** The file and line that end in this comment. */
  const placeOf = (name, comment) => {
    const file = join(dir, 'apps/hazards/src', name);
    const lines = readFileSync(file, 'utf8').split('\n');
    return [file, lines.findIndex((line) => line.endsWith(`/* ${comment} */`)) + 1];
  };
  const run = (name, last = { expect: `${name} is over` }, more = {}) =>
    server.call('run_firmware', {
      app: 'hazards',
      board,
      steps: [{ expect: 'ready' }, { send: name }, ...[last].flat()],
      ...more,
    });
  return { dir, server, placeOf, run };
}

const placeIn = (frames) =>
  frames?.map(({ file, line }) => [file, line]).find(([file]) => /hazards.src/.test(file));
const linesOf = ({ coverage }) => parseLcov(readFileSync(coverage.lcov, 'utf8'));

for (const board of ['native_sim', 'qemu_cortex_m3']) {
  test(
    `real Zephyr: on ${board}, a line is covered if it began to run, however the run ends`,
    needsZephyr,
    async (t) => {
      const { placeOf, run } = hazards(t, board);
      const measure = ['coverage'];
      const endings = {
        sleep: ['passed', [{ expect: 'asleep' }, { wait: '200ms' }]],
        spin: ['passed', [{ expect: 'spinning' }, { wait: '200ms' }]],
        // QEMU's machine lets every access pass.
        ...(board === 'native_sim' && { fault: ['crashed', undefined] }),
        restart: [
          'passed',
          [{ expect_reset: true }, { expect: 'ready' }, { reset: true }, { expect: 'ready' }],
        ],
      };
      for (const [name, [verdict, steps]] of Object.entries(endings)) {
        const result = await run(name, steps, { measure });
        assert.deepEqual([result.verdict, result.instrumented], [verdict, measure], result.error);
        const hasRun = (comment) => {
          const [file, line] = placeOf('lines.c', comment);
          return linesOf(result).get(file).get(line);
        };
        for (const other of Object.keys(endings))
          assert.equal(hasRun(`reached: ${other}`), other === name, `${name}, ${other}`);
        for (const other of ['sleep', 'spin', 'fault', 'dropped'])
          assert.equal(hasRun(`missed: ${other}`), false, `${name}, ${other}`);
      }
    },
  );
}

test(
  'real Zephyr: coverage leads with the changed lines, and run_tests sums its scenarios',
  needsZephyr,
  async (t) => {
    const { dir, server, placeOf } = hazards(t, 'native_sim');
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: dir });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'start']]) git(...args);
    const [file, unrun] = placeOf('lines.c', 'missed: spin');
    const scenario = (name, text) =>
      `board: native_sim\nsteps: [{expect: ready}, {send: ${name}}, {expect: ${text}}]\n`;
    writeFiles(join(dir, 'apps/hazards'), {
      'src/lines.c': readFileSync(file, 'utf8')
        .replace('value = 2', 'value = 20')
        .replace('asleep', 'fast asleep'),
      'src/forgotten.c': 'int forgotten(void)\n{\n    return 1;\n}\n',
      'scenarios/sleep.yaml': scenario('sleep', 'asleep'),
      'scenarios/spin.yaml': scenario('spin', 'spinning'),
    });
    const result = await server.call('run_tests', { path: 'apps/hazards', measure: ['coverage'] });
    assert.equal(result.passed, 2, result.error);
    const { changed_missed, changed_absent } = result.coverage;
    assert.deepEqual(
      [changed_missed, changed_absent],
      [{ [file]: [`${unrun}`] }, [join(dir, 'apps/hazards/src/forgotten.c')]],
    );
    for (const name of ['sleep', 'spin'])
      assert.equal(
        linesOf(result)
          .get(file)
          .get(placeOf('lines.c', `reached: ${name}`)[1] - 1),
        true,
      );
    assert.ok(!existsSync(join(dir, 'apps/hazards/build/native_sim')), 'the plain build is left alone');
  },
);

test(
  'real Zephyr: sanitize leads to the line of each hazard, and lets sound code pass',
  needsZephyr,
  async (t) => {
    const { placeOf, run } = hazards(t, 'native_sim');
    const sanitized = (name) => run(name, undefined, { sanitize: true });
    for (const name of ['guarded', 'heaps']) {
      const { verdict, error } = await sanitized(name);
      assert.equal(verdict, 'passed', error);
    }
    assert.equal((await run('heaps', { eval: 'length == 16' }, { sanitize: true })).verdict, 'passed');
    const findings = {
      past_block: /heap-buffer-overflow/,
      after_free: /heap-use-after-free/,
      twice_freed: /heap-use-after-free/,
      past_array: /global-buffer-overflow/,
      past_noinit: /global-buffer-overflow/,
      overflow: /signed integer overflow/,
    };
    for (const [name, reason] of Object.entries(findings)) {
      const { verdict, fault, error } = await sanitized(name);
      assert.deepEqual(
        [verdict, placeIn([fault?.own_frame ?? {}])],
        ['crashed', placeOf('memory.c', name)],
        error,
      );
      assert.match(fault.reason, reason);
    }
    for (const name of ['decrement', 'mutex', 'clear', 'relock', 'bits']) {
      const { verdict, fault, error } = await sanitized(name);
      const [variable, handler] =
        name === 'bits' ? ['state+4', 'the handler sets a bit'] : ['pending', 'the handler counts'];
      assert.deepEqual(
        [verdict, fault?.kind, placeIn(fault?.frames), placeIn(fault?.other_frames)],
        ['crashed', 'race', placeOf('races.c', name), placeOf('races.c', handler)],
        error,
      );
      assert.ok(fault.reason.startsWith(`Race on ${variable}:`), fault.reason);
    }
  },
);

test(
  'real Zephyr: repeat counts the verdicts, and a failure comes again from its seed',
  needsZephyr,
  async (t) => {
    const { placeOf, run } = hazards(t, 'native_sim');
    const toss = (more) =>
      run('toss', { expect: 'toss is over' }, { reject: ['tails'], measure: ['coverage'], ...more });
    const result = await toss({ repeat: 8 });
    const { passed, failed } = result.runs;
    assert.ok(passed > 0 && failed > 0 && passed + failed === 8, result.error);
    assert.match(result.console, /tails/);
    for (const side of ['heads', 'tails']) {
      const [file, line] = placeOf('lines.c', `reached: ${side}`);
      assert.equal(linesOf(result).get(file).get(line), true);
    }
    for (let round = 0; round < 3; round++)
      assert.equal((await toss({ seed: result.seed })).verdict, 'failed');
  },
);

test("real Zephyr: twister's tests are measured, sanitized and repeated", needsZephyr, async (t) => {
  const { dir, server } = realProject(t, HOST);
  const file = join(dir, 'apps/sums/src/main.c');
  const tests = {
    path: 'sums',
    board: 'native_sim',
    filter: 'right',
    extra_args: '--disable-warnings-as-errors',
  };
  const all = { ...tests, measure: ['coverage'], sanitize: true, repeat: 2 };
  const result = await server.call('run_tests', all);
  assert.deepEqual(
    [result.success, result.runs, [...linesOf(result).keys()]],
    [true, { passed: 2 }, [file]],
    result.error,
  );

  const source = `${readFileSync(file, 'utf8')}
ZTEST(sums, test_shift) { volatile int by = 40; zassert_not_equal(1 << by, 3); }`;
  writeFiles(dir, { 'apps/sums/src/main.c': source });
  const [failure] = (await server.call('run_tests', all)).failures;
  assert.deepEqual([failure?.file, failure?.line], [file, source.split('\n').length]);
  assert.match(failure.message, /shift exponent 40/);
});
