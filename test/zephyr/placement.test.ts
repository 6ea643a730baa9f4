import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { imagesOf } from '../../src/jobs/built/layout';
import { misplacedImages } from '../../src/zephyr/builds/placement';
import { counterElf } from '../stations/support/images';
import { tempFolder } from '../support/sandbox';

const devicetree = (chosen) => `/ {
  chosen {
    zephyr,code-partition = &${chosen};
  };
  boot_partition: partition@0 {
    compatible = "zephyr,mapped-partition";
    reg = < 0x0 0xc000 >;
  };
  slot0_partition: partition@c000 {
    compatible = "zephyr,mapped-partition";
    reg = < 0xc000 0x76000 >;
  };
};`;

test('a bootloader in the wrong mapped partition is found, though the build has no FLASH_LOAD_OFFSET', (t) => {
  const problemsWith = (partition, address) => {
    const dir = tempFolder(t, {
      'domains.yaml': { default: 'mcuboot', domains: [{ name: 'mcuboot' }] },
      'mcuboot/zephyr/.config': 'CONFIG_XIP=y\nCONFIG_MCUBOOT=y\nCONFIG_USE_DT_CODE_PARTITION=y\n',
      'mcuboot/zephyr/zephyr.dts': devicetree(partition),
      'mcuboot/zephyr/zephyr.elf': counterElf(address),
    });
    return misplacedImages(join(dir, 'app'), dir, imagesOf(dir)).map(({ message }) => message);
  };
  assert.deepEqual(problemsWith('boot_partition', 0), []);
  assert.match(String(problemsWith('slot0_partition', 0xc000)), /0x0000C000 .* outside boot_partition/);
});
