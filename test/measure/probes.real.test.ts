// The probes and the line tables, with this machine's gcc and no Zephyr.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { coverageOf } from '../../src/formats/coverage/lines';
import { traceOfProbes } from '../../src/formats/coverage/traces';
import { parseElf } from '../../src/formats/images/elf';
import { lineTablesOf } from '../../src/formats/images/line-table';
import { rounds, seeded } from '../support/fuzz';
import { needs } from '../support/needs';
import { ROOT, tempFolder, writeFiles } from '../support/sandbox';

const HEAD = [
  '#include <signal.h>',
  '#include <stdio.h>',
  '#include <stdlib.h>',
  '#define HERE (printf("%d\\n", __LINE__), fflush(stdout))',
  '#define COIN (HERE, rand() % 2)',
  'static volatile int value;',
];

/** Each line with HERE or COIN prints its number. A bare statement runs just when the line above it does. */
function randomProgram({ below, pick }) {
  const block = (depth, inLoop) => [
    ...Array.from({ length: 1 + below(3) }, () => statement(depth, inLoop)).flat(),
    ...(depth > 0 && below(3) === 0
      ? ['HERE;', pick(['return;', 'goto out;', ...(inLoop ? ['break;', 'continue;'] : [])])]
      : []),
  ];
  const statement = (depth, inLoop) => {
    const inner = (isLoop = inLoop) => block(depth + 1, isLoop);
    const nested = [
      () => ['if (COIN) {', ...inner(), '}'],
      () => ['if (COIN) {', ...inner(), '} else {', ...inner(), '}'],
      () => ['while (COIN) {', ...inner(true), '}'],
      () => ['switch (COIN) {', 'case 0:', ...inner(), 'default:', ...inner(), '}'],
    ];
    const plain = [
      () => ['HERE;', 'value++;'],
      () => ['HERE;'],
      () => ['(void)(COIN', '? HERE', ': HERE);'],
      () => ['(void)(COIN ?', 'HERE :', 'HERE);'],
    ];
    const fatal = [() => ['HERE;', pick(['*(volatile int *)8 = 1;', 'raise(SIGKILL);'])]];
    return pick(below(40) === 0 ? fatal : depth < 3 ? [...plain, ...nested] : plain)();
  };
  const names = ['first', 'second', 'third'];
  return [
    ...HEAD,
    ...names.flatMap((name) => [`void ${name}(void)`, '{', ...block(0, false), 'out:', 'HERE;', '}']),
    'int main(void) { second(); first(); return 0; }',
  ];
}

const onX86 = process.arch === 'x64' ? needs('gcc', 'awk') : { skip: 'This machine is no x86' };

test(
  'a line counts as run just when the program has run it, also if that ends in a fault or a kill',
  onX86,
  (t) => {
    const dir = tempFolder(t);
    const random = seeded();
    copyFileSync(join(ROOT, 'instruments/coverage/add-probes.sh'), join(dir, 'as'));
    chmodSync(join(dir, 'as'), 0o755);
    const gcc = (...args) => execFileSync('gcc', args, { cwd: dir });
    gcc('-c', join(ROOT, 'instruments/share.c'));
    const counts = { true: 0, false: 0 };
    for (let round = 0; round < rounds(8); round++) {
      const source = randomProgram(random);
      writeFiles(dir, { 'main.c': `${source.join('\n')}\n` });
      gcc('-O0', '-g', '-pipe', '-ffunction-sections', `-B${dir}/`, '-c', join(dir, 'main.c'));
      gcc('-no-pie', '-Wl,--gc-sections', 'main.o', 'share.o');
      const probes = join(dir, 'probes');
      rmSync(probes, { force: true });
      const { stdout } = spawnSync(join(dir, 'a.out'), { env: { BRINGUP_PROBES: probes }, encoding: 'utf8' });
      const printed = new Set(stdout.split('\n').map(Number));

      const elf = parseElf(readFileSync(join(dir, 'a.out')));
      const lines = coverageOf(
        elf,
        lineTablesOf(elf),
        traceOfProbes(elf, readFileSync(probes)),
        () => source,
      ).get(join(dir, 'main.c'));
      for (const [line, hasRun] of lines) {
        const text = source[line - 1];
        if (!/;$|HERE|COIN/.test(text)) continue;
        const truth = printed.has(/HERE|COIN/.test(text) ? line : line - 1);
        assert.equal(
          hasRun,
          truth,
          `line ${line} of:\n${source.map((each, at) => `${at + 1} ${each}`).join('\n')}`,
        );
        counts[truth]++;
      }
      for (const line of printed) assert.ok(line === 0 || lines.has(line), `line ${line} is not listed`);
    }
    assert.ok(counts.true > 20 && counts.false > 20, JSON.stringify(counts));
  },
);
