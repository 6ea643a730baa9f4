// The two records of which instructions ran: an emulator's log, and a host program's probes.
import type { Elf } from '../images/elf';
import type { Trace } from './lines';

/** QEMU logs a block as it comes to its first instruction. The others may never run. */
const BLOCK_START = /^IN:.*\n(?:Priv:.*\n)?0x([0-9a-f]+):/gm;

/** `logs` are what QEMU writes for `log in_asm`. */
export function traceOfLogs(logs: string[]): Trace {
  const reached = new Set<number>();
  for (const log of logs)
    for (const [, address = ''] of log.matchAll(BLOCK_START)) reached.add(Number.parseInt(address, 16));
  return (address) => reached.has(address);
}

/** x86's `movb $1, BYTE`: two bytes, the byte's address, and the 1. */
const PROBE = { opcode: 0x05c6, addressAt: 2, length: 7 };

/** `marks` is the program's section of probes, as the run left it. instruments/coverage puts them in. */
export function traceOfProbes({ sections, bits }: Elf, marks: Buffer): Trace {
  const marksAt = sections.find(({ name }) => name === 'bringup_probes')?.address ?? 0;
  const code = sections.filter(({ executable }) => executable);
  return (address) => {
    const section = code.find((each) => address >= each.address && address < each.address + each.size);
    const probe = section?.data.subarray(address - section.address);
    if (!probe || probe.length < PROBE.length || probe.readUInt16LE() !== PROBE.opcode) return undefined;
    const from = bits === 64 ? address + PROBE.length : 0;
    const mark = marks[from + probe.readInt32LE(PROBE.addressAt) - marksAt];
    return mark === undefined ? undefined : mark === 1;
  };
}
