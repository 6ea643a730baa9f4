import { miText, tuplesOf } from '../../formats/gdb/mi';
import type { ElfSymbol } from '../../formats/images/elf';
import { evaluateNumber } from '../gdb/mi/expression';
import { unlessRefused } from '../gdb/mi/process';
import { membersOf, withVariable } from '../gdb/mi/variables';
import type { Gdb } from '../parts/debuggee';
import type { Types } from '../target/types';

const KERNEL_OBJECT = /^(?:(?:const|volatile|struct) )*k_\w+$/;

/** Undefined for a symbol that no expression can name, such as a C function's static variable. */
const expressionFor = (variable: string): string | undefined =>
  /^[\w:<>(),*& ]+$/.test(variable) ? variable : undefined;

/** Asks a gdb that has the ELF and no target. */
export class GdbTypes implements Types {
  constructor(private readonly gdb: Gdb) {}

  offsetOf(type: string, member: string): Promise<number | undefined> {
    return evaluateNumber(this.gdb, `&((${type} *)0)->${member}`).catch(unlessRefused);
  }

  sizeOf(type: string): Promise<number | undefined> {
    return evaluateNumber(this.gdb, `sizeof(${type})`).catch(unlessRefused);
  }

  async typeOf(variable: string): Promise<string | undefined> {
    const name = expressionFor(variable);
    return name && withVariable(this.gdb, name, async ({ type }) => type).catch(unlessRefused);
  }

  async referencesIn({ address, size }: ElfSymbol): Promise<{ at: number; to: number }[]> {
    const command = `-data-disassemble -s ${address} -e ${address + size} -- 0`;
    const listing = await this.gdb.send(command).catch(unlessRefused);
    return tuplesOf(listing?.asm_insns).flatMap(({ address: at, inst }) => {
      const to = /(0x[0-9a-f]+) <[^+]+>$/.exec(miText(inst))?.[1];
      return to ? { at: Number(at), to: Number(to) } : [];
    });
  }

  async sourceFiles(): Promise<string[]> {
    const listing = await this.gdb.send('-file-list-exec-source-files').catch(unlessRefused);
    return [...new Set(tuplesOf(listing?.files).map(({ fullname }) => miText(fullname)))];
  }

  async elementSize(variable: string): Promise<number | undefined> {
    const name = expressionFor(variable);
    if (!name) return undefined;
    return withVariable(this.gdb, name, async ({ shape }) =>
      shape === 'array' ? evaluateNumber(this.gdb, `sizeof(${name}[0])`) : undefined,
    ).catch(unlessRefused);
  }

  async kernelObjectAt(variable: string, offset: number): Promise<string | undefined> {
    const name = expressionFor(variable);
    return name && this.objectIn(name, offset).catch(unlessRefused);
  }

  private objectIn(path: string, offset: number): Promise<string | undefined> {
    const { gdb } = this;
    return withVariable(gdb, path, async (variable) => {
      if (KERNEL_OBJECT.test(variable.type)) return path;
      if (variable.shape === 'array') {
        const size = await evaluateNumber(gdb, `sizeof(${path}[0])`);
        return this.objectIn(`${path}[${Math.floor(offset / size)}]`, offset % size);
      }
      for (const { name, shape } of variable.shape === 'struct' ? await membersOf(gdb, variable) : []) {
        if (shape === 'scalar') continue;
        const member = `${path}.${name}`;
        const inner = offset - (await evaluateNumber(gdb, `(char *)&${member} - (char *)&${path}`));
        if (inner >= 0 && inner < (await evaluateNumber(gdb, `sizeof(${member})`)))
          return this.objectIn(member, inner);
      }
      return undefined;
    });
  }
}
