import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { findWest, westEnvironment } from '../../src/zephyr/west';
import { findWorkspace } from '../../src/zephyr/workspace';
import { FIXTURES, MAIN } from '../support/sandbox';
import { ENV, interleaved, launch, ms, row, timeCall, timed } from './measure';

const HELLO = { app: 'hello', board: 'qemu_cortex_m3' };
const OPTION = '-DCONFIG_BOOT_BANNER=n';

export async function zephyr(dir) {
  if (!ENV.ZEPHYR_WORKSPACE) return 'ZEPHYR_WORKSPACE is not set';
  cpSync(join(FIXTURES, 'apps/hello'), join(dir, 'apps/hello'), { recursive: true });
  const project = { dir, workspace: ENV.ZEPHYR_WORKSPACE };
  const workspace = findWorkspace({ project });
  const program = findWest(project, workspace);
  const env = { ...ENV, PATH: westEnvironment(program, workspace).PATH };
  const west = (...args) => timed(() => promisify(execFile)(program, args, { cwd: workspace.dir, env }));
  const typed = ['build', '-b', HELLO.board, '-d', join(dir, 'typed'), join(dir, 'apps/hello')];
  const server = launch([MAIN], dir);
  // The pause keeps the start of the server's spare supervisor out of the peer's time.
  const ours = (name, args) => () => timeCall(server, name, args).finally(() => sleep(150));
  const pair = (rounds, name, args, peer) => interleaved(rounds, ours(name, args), peer);

  const runRow = async (board) => {
    const request = { app: 'hello', board };
    const [run, build] = await pair(
      9,
      'run_firmware',
      { ...request, expect: ['hello from'] },
      ours('build', request),
    );
    return row(
      `run_firmware on ${board}`,
      ms(run),
      `build: ${ms(build)}`,
      ['at most', 0.5],
      (run - build) / 1000,
      ' s more',
    );
  };
  try {
    const [idle, idlePeer] = await pair(21, 'build', HELLO, () => west(...typed));
    const runs = [await runRow(HELLO.board), await runRow('native_sim')];
    const [option, optionPeer] = await pair(5, 'build', { ...HELLO, extra_args: [OPTION] }, () =>
      west(...typed, '--', OPTION),
    );
    const [boards, boardsPeer] = await pair(15, 'list_boards', { include_all: true }, () => west('boards'));
    return [
      row(
        'A build with nothing to do',
        ms(idle),
        `west build: ${ms(idlePeer)}`,
        ['at most', 1.4],
        idle / idlePeer,
      ),
      row(
        'The same, with a repeated -D',
        ms(option),
        `typed: ${ms(optionPeer)}`,
        ['at least', 8],
        optionPeer / option,
      ),
      row(
        'All boards, second call',
        ms(boards),
        `west boards: ${ms(boardsPeer)}`,
        ['at least', 20],
        boardsPeer / boards,
      ),
      ...runs,
    ];
  } finally {
    await server.stop();
  }
}
