import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { describeBuild, describeFile } from '../../src/jobs/built/describe';
import { findArtifacts } from '../../src/jobs/built/layout';
import { readTargetRecord } from '../../src/stations/target-record';
import { tempFolder, writeFiles } from '../support/sandbox';

const runners = (hex_file) => ({ runners: ['jlink'], config: { elf_file: 'zephyr.elf', hex_file } });
const filesOf = (dir, { before = [], after = [], ...main }) =>
  [...before, main, ...after].map(({ path }) => relative(dir, path));

function sysbuild(t) {
  const dir = join(tempFolder(t), 'first');
  writeFiles(dir, {
    'CMakeCache.txt': 'APP_DIR:PATH=/app\n',
    'domains.yaml': {
      default: 'app',
      build_dir: dir,
      domains: ['app', 'mcuboot'].map((name) => ({ name, build_dir: join(dir, name) })),
      flash_order: ['mcuboot', 'app'],
    },
    'app/CMakeCache.txt': 'CACHED_BOARD:STRING=nrf5340dk/nrf5340/cpuapp\nCMAKE_GDB:FILEPATH=/sdk/gdb\n',
    'app/zephyr/zephyr.elf': 'app',
    'app/zephyr/zephyr.signed.hex': 'signed',
    'app/zephyr/runners.yaml': runners('zephyr.signed.hex'),
    'mcuboot/zephyr/zephyr.elf': 'boot',
    'mcuboot/zephyr/runners.yaml': runners('zephyr.hex'),
  });
  return dir;
}

test('a copied sysbuild folder is described by its own files, and is known to be a copy', (t) => {
  const dir = sysbuild(t);
  const copy = join(dir, '../second');
  cpSync(dir, copy, { recursive: true });
  for (const [folder, movedFrom] of [[dir], [copy, dir]]) {
    const built = describeBuild(folder);
    assert.deepEqual(filesOf(folder, built), ['mcuboot/zephyr/zephyr.elf', 'app/zephyr/zephyr.signed.hex']);
    assert.equal(built.elf, findArtifacts(folder).main);
    assert.equal(built.elf, join(folder, 'app/zephyr/zephyr.elf'));
    assert.deepEqual([built.facts.board, built.facts.movedFrom], ['nrf5340dk/nrf5340/cpuapp', movedFrom]);
  }
});

test("merged.hex brings the network core's file along, also when it is named by path", (t) => {
  const dir = sysbuild(t);
  writeFiles(dir, { 'merged.hex': 'app', 'merged_CPUNET.hex': 'net' });
  for (const built of [describeBuild(dir), describeFile(join(dir, 'merged.hex'))])
    assert.deepEqual(filesOf(dir, built), ['merged_CPUNET.hex', 'merged.hex']);
});

test("a copied build's emulator is given the copy's image", (t) => {
  const dir = tempFolder(t, {
    'CMakeCache.txt': 'QEMU:FILEPATH=/sdk/qemu-system-i386\nCMAKE_CACHEFILE_DIR:INTERNAL=/old\n',
    'build.ninja': `build zephyr/CMakeFiles/run_qemu | x: CUSTOM_COMMAND
  COMMAND = cd /old && /sdk/qemu-system-i386 -kernel /old/zephyr/zephyr.elf\n`,
    'zephyr/zephyr.elf': 'app',
  });
  const path = join(dir, 'zephyr/zephyr.elf');
  assert.deepEqual(describeFile(path).facts.emulator, {
    program: '/sdk/qemu-system-i386',
    options: ['-kernel', path],
  });
});

test("a station's record of release 0.1 gets its facts from the folder that it names", (t) => {
  const image = { path: 'app.elf', sha256: '0'.repeat(64), build_dir: sysbuild(t) };
  const folder = tempFolder(t, { 'target.json': { format: 1, boot_cursor: 0, halted: false, image } });
  assert.equal(readTargetRecord({ folder }).image.facts.settings.CMAKE_GDB, '/sdk/gdb');
});
