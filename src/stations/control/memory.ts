import type { ElfSymbol } from '../../formats/images/elf';
import { hexWord } from '../../formats/images/segments';
import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import { LIMITS } from '../../system/limits';
import { invalidArgument } from '../../tool/validate';
import { unsupported } from '../capabilities';
import type { Call } from '../parts/parts';
import type { Target } from '../target/target';
import type { HeldStation } from './held-station';

const DEFAULT_LENGTH = 64;
const NUMBER = '0x[0-9a-f]{1,16}|\\d{1,16}';
const LOCATION = new RegExp(`^(?:(${NUMBER})|([a-z_.$][\\w.$]*)(?: *\\+ *(${NUMBER}))?)$`, 'i');

interface Location {
  address: number;
  symbol?: ElfSymbol;
  /** From the address to the end of the symbol. */
  room?: number;
}

function locate(held: HeldStation, text: string): Location {
  const [whole, number, name = '', offset = '0'] = LOCATION.exec(text.trim()) ?? [];
  if (!whole)
    throw invalidArgument('address', `must be a number, 0x… or symbol[+offset], not "${clip(text, 60)}".`);
  if (number) return { address: Number(number) };
  const symbols = held.symbols();
  if (!symbols) {
    throw new Failure(
      'SYMBOL_NOT_FOUND',
      `"${clip(name, 60)}" is unknown, since no ELF describes this station's image. Flash an ELF or a build_id, or pass a number.`,
    );
  }
  const symbol = symbols.named(name);
  const room = symbol.size - Number(offset);
  return { address: symbol.address + Number(offset), symbol, room: room > 0 ? room : undefined };
}

/** A server would wrap an address that is too wide, and reach other memory. */
function checkRange(target: Target, address: number, length: number): void {
  const is32Bit = target.wordBytes === 4;
  if (address + length > (is32Bit ? 2 ** 32 : Number.MAX_SAFE_INTEGER))
    throw invalidArgument('address', 'reaches past the end of the address space.');
}

function numberIn(data: Buffer): number | string | undefined {
  if ([1, 2, 4].includes(data.length)) return data.readUIntLE(0, data.length);
  if (data.length !== 8) return undefined;
  const value = data.readBigUInt64LE();
  return value <= Number.MAX_SAFE_INTEGER ? Number(value) : hexWord(value);
}

export interface MemoryContent {
  address: string;
  data: string;
  /** Of a variable of 1, 2, 4 or 8 bytes. */
  value?: number | string;
  /** Where the symbol is larger than what was read. */
  symbol_size?: number;
}

export async function read(
  held: HeldStation,
  args: { address: string; length?: number },
  call: Call,
): Promise<MemoryContent> {
  const { address, symbol, room } = locate(held, args.address);
  const length = args.length ?? Math.min(room ?? DEFAULT_LENGTH, LIMITS.memoryAccessBytes);
  const target = await held.target(call);
  checkRange(target, address, length);
  const data = await target.core.read(address, length);
  return {
    address: hexWord(address),
    data: data.toString('hex'),
    value: symbol && symbol.kind !== 'function' ? numberIn(data) : undefined,
    symbol_size: symbol && symbol.size > length ? symbol.size : undefined,
  };
}

export async function write(
  held: HeldStation,
  args: { address: string; data: string },
  call: Call,
): Promise<{ address: string; bytes: number }> {
  const { address, symbol, room = Infinity } = locate(held, args.address);
  const data = Buffer.from(args.data, 'hex');
  if (data.length > room)
    throw invalidArgument('data', `has ${data.length} bytes, and ${symbol?.name} has room for ${room}.`);
  const target = await held.target(call);
  if (!target.core.write) throw unsupported(held.station, 'memory_write');
  checkRange(target, address, data.length);
  await target.core.write(address, data);
  return { address: hexWord(address), bytes: data.length };
}
