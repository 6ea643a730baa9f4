import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cortexM } from '../../src/stations/target/arch/cortex-m/core';
import { isInRam } from '../../src/stations/target/ram';

const targetWith = (options, map = []) => ({
  arch: cortexM,
  core: { memoryMap: async () => map },
  symbols: { find: (name) => options[name], constant: (name) => options[name] },
});
const RT1170 = { CONFIG_FLASH_BASE_ADDRESS: 0x30000000, CONFIG_FLASH_SIZE: 16384 };

test("flash in a Cortex-M's region for RAM is not taken for RAM", async () => {
  const inPlace = targetWith({ ...RT1170, CONFIG_XIP: 1 });
  assert.equal(await isInRam(inPlace, 0x30002400), false);
  assert.equal(await isInRam(inPlace, 0x20000400), true);

  const mapped = targetWith({}, [{ type: 'flash', start: 0x28000000, length: 0x1000000 }]);
  assert.equal(await isInRam(mapped, 0x28004000), false);
  assert.equal(await isInRam(mapped, 0x29000000), true);
  assert.equal(await isInRam(mapped, 0x400), false);
});
