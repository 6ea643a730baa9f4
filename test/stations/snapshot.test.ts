// Diagnosis with no emulator. Each snapshot is fixtures/portable, built with -DORDER=1 and halted in its fault on QEMU:
// the answers of station_registers, and of station_memory_read for the top of the stack and the fault registers.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parseElf } from '../../src/formats/images/elf';
import { inspectCore } from '../../src/stations/diagnosis/core-state';
import { diagnosisOf } from '../../src/stations/diagnosis/diagnose';
import { readFrom } from '../../src/stations/inspection/snapshot';
import { FrameReader } from '../../src/stations/target/frames';
import { Symbols } from '../../src/stations/target/symbols';
import { targetOf } from '../../src/stations/target/target';
import { FIXTURES } from '../support/sandbox';

function openSnapshot(name) {
  const path = join(FIXTURES, `snapshots/${name}.elf`);
  const symbols = new Symbols(path, parseElf(readFileSync(path)), { path });
  const { registers, memory } = JSON.parse(readFileSync(path.replace('.elf', '.json'), 'utf8'));
  const areas = [
    ...symbols.elf.sections.filter(({ allocated }) => allocated),
    ...Object.entries(memory).map(([address, hex]) => ({
      address: Number(address),
      data: Buffer.from(hex, 'hex'),
    })),
  ];
  const core = {
    description: { registers: Object.keys(registers).map((name) => ({ name, bytes: 4 })) },
    stopped: async () => ({ reason: 'request' }),
    paused: (work) => work(),
    together: (work) => work(),
    registers: async () =>
      Object.fromEntries(Object.entries(registers).map(([name, hex]) => [name, BigInt(hex)])),
    read: async (address, length) => readFrom(areas, address, length),
  };
  return targetOf(core, symbols);
}

const REASONS = { lm3s: 'Usage fault: undefined instruction', riscv32: 'Illegal instruction' };

for (const [name, reason] of Object.entries(REASONS)) {
  test(`${name}: a core that only reads a snapshot gives the cause and the call chain`, async () => {
    const target = openSnapshot(name);
    const { symbols } = target;
    const evidence = { source: 'core', state: 'crashed', target, look: await inspectCore(target) };
    // With no PATH there is no addr2line, so the names come from the ELF alone.
    const { fault } = await diagnosisOf(
      evidence,
      { target, symbols, reader: new FrameReader(symbols, {}) },
      true,
    );
    assert.deepEqual(
      [fault.kind, fault.reason, fault.frames.map((frame) => frame.function)],
      ['exception', reason, ['trip', 'obey', 'main']],
    );
  });
}
