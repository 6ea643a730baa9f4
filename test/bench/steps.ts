import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { MAIN, writeFiles } from '../support/sandbox';
import { interleaved, launch, ms, row, timeCall } from './measure';

const ANSWERS_AT_ONCE = `#include <stdio.h>
int main(void) {
  char line[80];
  setbuf(stdout, NULL);
  for (printf("> "); fgets(line, sizeof line, stdin);) printf("got %s> ", line);
}
`;
const EXCHANGES = 100;

/** A run of many steps beside a run of two, so that what every run costs cancels out. */
export async function steps(dir) {
  writeFiles(dir, { 'main.c': ANSWERS_AT_ONCE });
  execFileSync('gcc', ['-o', join(dir, 'shell.exe'), join(dir, 'main.c')]);
  const server = launch([MAIN], dir);
  const timeRun = (count) =>
    timeCall(server, 'run_firmware', {
      firmware_path: 'shell.exe',
      steps: Array.from({ length: count }, (_, index) => [
        { send: `n${index}` },
        { expect: `got n${index}` },
      ]).flat(),
    });
  const [long, short] = await interleaved(
    5,
    () => timeRun(1 + EXCHANGES),
    () => timeRun(1),
  ).finally(server.stop);
  const each = (long - short) / (2 * EXCHANGES);
  return [
    row(
      'A step whose answer is immediate',
      `202 steps: ${ms(long)}`,
      `2 steps: ${ms(short)}`,
      ['at most', 10],
      each,
      ' ms',
    ),
  ];
}
