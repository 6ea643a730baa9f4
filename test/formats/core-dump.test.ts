import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseCoreDump } from '../../src/formats/zephyr/core-dump';

/** Each register holds its own index in the block. */
function riscvDump(version, count, wordBytes) {
  const header = Buffer.from([...Buffer.from('ZE'), 2, 0, 4, 0, wordBytes === 8 ? 6 : 5, 0, 0, 0, 0, 0]);
  const block = Buffer.alloc(5 + count * wordBytes);
  block.write('A');
  block.writeUInt16LE(version, 1);
  block.writeUInt16LE(count * wordBytes, 3);
  for (let index = 0; index < count; index++) block[5 + index * wordBytes] = index;
  return ['BEGIN#', header.toString('hex'), block.toString('hex'), 'END#'].map((data) => `#CD:${data}`);
}

test("a RISC-V dump's registers are named by its block's version", () => {
  for (const [layout, expected] of [
    [[1, 18, 4], { RA: 0, A0: 5, PC: 17, SP: undefined }],
    [[1, 19, 4], { RA: 0, A0: 5, PC: 17, SP: 18 }],
    [[1, 13, 4], { RA: 0, A0: 5, PC: 11, SP: 12 }],
    [[3, 33, 4], { RA: 1, A0: 10, PC: 32, SP: 2 }],
    [[4, 33, 8], { RA: 1, A0: 10, PC: 32, SP: 2 }],
  ]) {
    const { RA, A0, PC, SP } = parseCoreDump(riscvDump(...layout)).registers;
    assert.deepEqual({ RA, A0, PC, SP }, expected, String(layout));
  }
});
