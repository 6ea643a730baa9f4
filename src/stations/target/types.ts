import type { ElfSymbol } from '../../formats/images/elf';
import type { Symbols } from './symbols';

/** What only the ELF's debugging information can tell. Asking never touches the target. */
export interface Types {
  /** Undefined where the type has no such member. */
  offsetOf(type: string, member: string): Promise<number | undefined>;
  sizeOf(type: string): Promise<number | undefined>;
  /** As the source spells it, such as `struct k_timer`. */
  typeOf(variable: string): Promise<string | undefined>;
  /** Each instruction of a function that names the start of a symbol, as a call does. */
  referencesIn(code: ElfSymbol): Promise<{ at: number; to: number }[]>;
  /** The paths of all files that were compiled into the image. */
  sourceFiles(): Promise<string[]>;
  /** Undefined for a variable that is no array. */
  elementSize(variable: string): Promise<number | undefined>;
  /** Names the part of a variable that is at this offset and is one of the kernel's objects, such as `bus[1].lock`. */
  kernelObjectAt(variable: string, offset: number): Promise<string | undefined>;
}

/** Names the part of a variable that is at an address. Without `types`, only an offset tells the parts apart. */
export async function objectName(
  address: number,
  symbols: Symbols,
  types?: Types,
  shownAs?: string,
): Promise<string | undefined> {
  const holder = symbols.variableAt(address);
  if (!holder) return undefined;
  const [name, offset] = [shownAs ?? holder.name, address - holder.address];
  return (await types?.kernelObjectAt(holder.name, offset)) ?? (offset > 0 ? `${name}+${offset}` : name);
}
