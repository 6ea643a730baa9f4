import { miText, tuplesOf } from '../../formats/gdb/mi';
import { wordBytesOf } from '../../formats/images/elf';
import { evaluateNumber } from '../gdb/mi/expression';
import { unlessRefused } from '../gdb/mi/process';
import { listFrames } from '../gdb/mi/stack';
import type { Gdb } from '../parts/debuggee';
import type { HostedProgram, Memory } from '../target/rtos';
import type { Symbols } from '../target/symbols';

/** The memory of whatever gdb has stopped. */
export const memoryThrough = (gdb: Gdb, { elf }: Symbols): Memory => ({
  wordBytes: wordBytesOf(elf),
  word: async (address) =>
    Number.isNaN(address)
      ? undefined
      : evaluateNumber(gdb, `*(unsigned long *)${address}`).catch(unlessRefused),
  async bytes(address, length) {
    const answer = await gdb.send(`-data-read-memory-bytes ${address} ${length}`).catch(unlessRefused);
    const bytes = Buffer.from(miText(tuplesOf(answer?.memory)[0]?.contents), 'hex');
    return bytes.length === length ? bytes : undefined;
  },
});

/** Using it changes which thread gdb has selected. */
export const hostedProgram = (gdb: Gdb, symbols: Symbols, threadIds: string[]): HostedProgram => ({
  ...memoryThrough(gdb, symbols),
  threadIds,
  async framesOf(id) {
    await gdb.send(`-thread-select ${id}`);
    return listFrames(gdb);
  },
  async numberIn(id, functionName, expression) {
    await gdb.send(`-thread-select ${id}`);
    return gdb
      .console(`frame function ${functionName}`)
      .then(() => evaluateNumber(gdb, expression))
      .catch(unlessRefused);
  },
  async pointersTo(pointer) {
    const { bits, sections } = symbols.elf;
    const places: number[] = [];
    for (const { address, size } of sections.filter(({ writable, size }) => writable && size > 8)) {
      const search = `find /${bits === 64 ? 'g' : 'w'} ${address}, +${size}, ${pointer}`;
      const found = await gdb.console(search).catch(unlessRefused);
      places.push(...(found?.match(/^0x\w+/gm) ?? []).map(Number));
    }
    return places;
  },
});
