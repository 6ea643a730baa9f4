// Real MCUboot is flashed in usb-zephyr.real.test.ts. Here a stand-in for west lays out the build.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { formatIntelHex } from '../../src/formats/images/intel-hex';
import { startServer } from '../support/client';
import { fakeWorkspace } from '../support/fake-zephyr';
import { eventually, writeFiles } from '../support/sandbox';
import { counterCode, counterElf } from './support/images';
import { endKeepersAfter } from './support/lab';

const SLOT = 0xc000;
const hexAt = (address) => formatIntelHex([{ address, data: counterCode(address) }]);
const runners = (hex_file) => ({ runners: ['openocd'], config: { elf_file: 'zephyr.elf', hex_file } });

test('a sysbuild is flashed whole, in its order, from the files that runners.yaml names', async (t) => {
  const { dir, script } = fakeWorkspace(t, {
    'apps/hello/src/main.c': counterElf(SLOT),
    'flash.sh': '#!/bin/sh\necho "$1" >> flashed\n',
    'bringup.json': { stations: { desk: { commands: { flash: ['./flash.sh', '{firmware_path}'] } } } },
  });
  const laidOut = join(dir, 'laid-out');
  script({ hold: laidOut });
  endKeepersAfter(t, dir);
  const server = startServer(t, dir);
  const build = join(dir, 'apps/hello/build/native_sim');
  const building = server.call('build', { app: 'hello', board: 'native_sim', sysbuild: true });
  await eventually(() => existsSync(join(build, 'CMakeCache.txt')));
  writeFiles(build, {
    'domains.yaml': {
      default: 'hello',
      domains: ['hello', 'net', 'mcuboot'].map((name) => ({ name })),
      flash_order: ['mcuboot', 'hello', 'net'],
    },
    'mcuboot/zephyr/zephyr.elf': counterElf(0),
    'mcuboot/zephyr/runners.yaml': runners('zephyr.hex'),
    'hello/zephyr/zephyr.elf': counterElf(SLOT),
    'hello/zephyr/zephyr.signed.hex': hexAt(SLOT),
    'hello/zephyr/runners.yaml': runners('zephyr.signed.hex'),
    'net/zephyr/net.hex': hexAt(0x1000000),
    'net/zephyr/runners.yaml': runners('net.hex'),
  });
  writeFileSync(laidOut, '');
  const built = await building;
  const result = await server.call('station_flash', { station: 'desk', build_id: built.build_id });
  const files = ['mcuboot/zephyr/zephyr.elf', 'hello/zephyr/zephyr.signed.hex', 'net/zephyr/net.hex'];
  const expected = files.map((file) => join(build, file));
  assert.deepEqual([result.images, result.image_checked], [expected, false], result.error);
  assert.deepEqual(readFileSync(join(dir, 'flashed'), 'utf8').trim().split('\n'), expected);

  writeFiles(build, { 'mcuboot/zephyr/zephyr.elf': counterElf(0x100) });
  const { code } = await server.call('station_flash', { station: 'desk', build_id: built.build_id });
  assert.equal(code, 'IMAGE_REPLACED', 'each image is hashed when it is built');
});
