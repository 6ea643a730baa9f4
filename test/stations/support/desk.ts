// A project with one Zephyr build, a modelled USB tree and a stand-in for west.
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { writeFiles } from '../../support/sandbox';
import { counterElf } from './images';
import { openLab } from './lab';
import { usbTree } from './usb-tree';

export const ELF = 'build/zephyr/zephyr.elf';

/** It records its arguments, and then does as west.js says. */
const WEST = `#!${process.execPath}
require('node:fs').appendFileSync(__dirname + '/calls', JSON.stringify(process.argv.slice(2)) + '\\n');
require(__dirname + '/west.js');`;

export const OPENOCD_RUNNER = `const args = process.argv.slice(2);
const build = args[args.indexOf('-d') + 1];
const early = args.flatMap((word, at) => (word === '--cmd-pre-init' ? ['-c', args[at + 1]] : []));
const steps = ['init', 'reset init', 'flash write_image erase ' + build + '/zephyr/zephyr.elf', 'reset run', 'shutdown'];
const openocd = ['-f', build + '/board/support/openocd.cfg', ...early, ...steps.flatMap((step) => ['-c', step])];
process.exit(require('node:child_process').spawnSync('openocd', openocd, { stdio: 'inherit' }).status);`;

export function buildFiles(dir, { board, runners, config = '', dts = '', args = {} }) {
  const listed = {
    runners,
    args,
    'flash-runner': runners[0],
    'debug-runner': runners.at(-1),
    config: { board_dir: join(dir, 'build/board'), elf_file: 'zephyr.elf' },
  };
  return {
    'build/CMakeCache.txt': `CACHED_BOARD:STRING=${board}\n`,
    'build/zephyr/runners.yaml': listed,
    'build/zephyr/.config': config,
    'build/zephyr/zephyr.dts': dts,
  };
}

export function openDesk(t, build, config = undefined, path = '') {
  const usb = usbTree(t);
  const lab = openLab(t, config, {
    'bin/west': WEST,
    'bin/west.js': '',
    'bin/calls': '',
    [ELF]: counterElf(0),
  });
  writeFiles(lab.dir, buildFiles(lab.dir, build));
  const { server } = lab.connect({ env: { ...usb.env, PATH: [join(lab.dir, 'bin'), path].join(delimiter) } });
  const run = (args = {}) => server.call('run_firmware', { firmware_path: ELF, expect: ['hello'], ...args });
  const calls = () =>
    readFileSync(join(lab.dir, 'bin/calls'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line).slice(4));
  const install = (...programs) =>
    writeFiles(lab.dir, Object.fromEntries(programs.map((name) => [`bin/${name}`, '#!/bin/sh\n'])));
  return { ...lab, ...usb, server, run, calls, install };
}

export const NUCLEO = {
  board: 'nucleo_f411re/stm32f411xe',
  runners: ['stm32cubeprogrammer', 'jlink', 'openocd'],
};
