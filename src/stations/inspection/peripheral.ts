// Chooses the registers that a name means, reads those that are safe to read, and splits them into fields.
import { hexWord } from '../../formats/images/segments';
import type { Device, Peripheral, Register } from '../../formats/svd/svd';
import { suggest } from '../../formats/text/nearest';
import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import { fitInAnswer, pageOf } from '../../tool/budget';

const PAGE_REGISTERS = 128;
const DESCRIPTION_LENGTH = 60;
/** Reading one of these takes data from the firmware, and few files mark that. Nordic's PSEL.RXD only selects a pin. */
const DATA_NAMES = [
  '(UART|SSP|J|[RT]X?)?DR',
  '([RT]X?|RD)?_?DATA?(R|_CMD)?',
  '([RT]X?)?_?FIFO(_?(RD|DATA))?',
  'RXD|R[BH]R|RX?_?BUF|DOUTR?|POPR',
];
const DATA_REGISTER = new RegExp(`(?<!PSEL)(^|[._])(${DATA_NAMES.join('|')})\\d*(\\[\\d+\\])?$`, 'i');
/** Reading these clears a flag or takes a lock, and their makers' files do not say so. */
const UNMARKED_READ_ACTION =
  /^(I2C\d*\.SR2|HSEM\.\w*RLR\d+|SIO\.SPINLOCK\d+|(STK|SYSTICK)\.(CTRL|CSR)|PPB\.SYST_CSR)$/i;

/** Why a register has no value in the answer. */
type Unread = 'side_effect' | 'data' | 'write_only' | 'bus_error';

export interface PeripheralList {
  device: string;
  peripherals: { name: string; address: string; description: string }[];
  next_offset?: number;
}

interface RegisterValue {
  name: string;
  address: string;
  value: string;
  fields: Record<string, number | string>;
}

export interface RegisterList {
  peripheral: string;
  registers: RegisterValue[];
  not_read?: Partial<Record<Unread, string[]>>;
  next_offset?: number;
}

type Access = Pick<Register, 'address' | 'bytes'>;
/** Gives each access's bytes as hex, or null where the bus refused it. */
type Read = (accesses: Access[]) => Promise<(string | null)[]>;

export function listPeripherals({ name, peripherals }: Device, offset: number): PeripheralList {
  const rest = peripherals.slice(offset).map(({ name, address, description }) => ({
    name,
    address: hexWord(address),
    description: clip(description, DESCRIPTION_LENGTH),
  }));
  const { page, next_offset } = pageOf(rest, offset, peripherals.length);
  return { device: name, peripherals: page, next_offset };
}

const isSame = (a: string, b: string): boolean => a.toUpperCase() === b.toUpperCase();

function notFound(owner: string, kind: string, name: string, known: { name: string }[]): Failure {
  const names = known.map((other) => other.name);
  return new Failure(
    'REGISTER_NOT_FOUND',
    `${owner} has no ${kind} "${clip(name, 60)}". ${suggest(name, names)}`,
  );
}

/** A name may also be that of a cluster or an array, and then names none of its registers by itself. */
function choose(peripheral: Peripheral, path: string): { registers: Register[]; isNamed: boolean } {
  const all = peripheral.registers();
  const named = all.find(({ name }) => isSame(name, path));
  if (named) return { registers: [named], isNamed: true };
  const isInside = ({ name }: Register): boolean =>
    ['.', '['].some((mark) => isSame(name.slice(0, path.length + 1), path + mark));
  const registers = path ? all.filter(isInside) : all;
  if (path && registers.length === 0) throw notFound(peripheral.name, 'register', path, all);
  return { registers, isNamed: false };
}

function hazardOf({ name, hasReadAction, isWriteOnly }: Register, peripheral: string): Unread | undefined {
  if (hasReadAction || UNMARKED_READ_ACTION.test(`${peripheral}.${name}`)) return 'side_effect';
  return !isWriteOnly && DATA_REGISTER.test(name) ? 'data' : undefined;
}

/** One address may have several names, also in another peripheral at the same place. A hazard holds for all of them. */
function guardOf(
  device: Device,
  { name, address: base }: Peripheral,
): (register: Register) => Unread | undefined {
  const hazardous = device.peripherals
    .filter(({ address }) => address === base)
    .flatMap((peripheral) => peripheral.registers())
    .filter((register) => hazardOf(register, name));
  return (register) => {
    const { address, bytes, isWriteOnly } = register;
    if (isWriteOnly) return 'write_only';
    const twin = hazardous.find(
      (other) => other.address < address + bytes && address < other.address + other.bytes,
    );
    return twin && (hazardOf(register, name) ?? hazardOf(twin, name));
  };
}

/** Registers that start at one address share one access, the widest. */
async function readOnce(registers: Register[], read: Read): Promise<Map<number, string | null>> {
  const widths = new Map<number, number>();
  for (const { address, bytes } of registers) widths.set(address, Math.max(bytes, widths.get(address) ?? 0));
  const accesses = [...widths].map(([address, bytes]) => ({ address, bytes }));
  const data = await read(accesses);
  return new Map(accesses.map(({ address }, index) => [address, data[index] ?? null]));
}

function decoded({ name, address, bytes, fields }: Register, data: string): RegisterValue {
  const digits = Buffer.from(data, 'hex').subarray(0, bytes).reverse().toString('hex').toUpperCase();
  const entries = fields().map(({ name, lowestBit, bits, nameOf }): [string, number | string] => {
    const value = BigInt.asUintN(bits, BigInt(`0x${digits}`) >> BigInt(lowestBit));
    return [name, nameOf(value) ?? (value <= Number.MAX_SAFE_INTEGER ? Number(value) : hexWord(value))];
  });
  return { name, address: hexWord(address), value: `0x${digits}`, fields: Object.fromEntries(entries) };
}

export async function readPeripheralRegisters(
  device: Device,
  name: string,
  offset: number,
  read: Read,
): Promise<RegisterList> {
  const [first = '', ...path] = name.trim().split('.');
  const peripheral = device.peripherals.find((known) => isSame(known.name, first));
  if (!peripheral) throw notFound(device.name, 'peripheral', first, device.peripherals);
  const { registers, isNamed } = choose(peripheral, path.join('.'));
  const guard = isNamed ? () => undefined : guardOf(device, peripheral);
  const wanted = registers
    .slice(offset, offset + PAGE_REGISTERS)
    .map((register) => ({ register, unread: guard(register) }));
  const data = await readOnce(
    wanted.flatMap(({ register, unread }) => (unread ? [] : register)),
    read,
  );
  const outcomes = wanted.map(({ register, unread }): RegisterValue | [Unread, string] => {
    const bytes = data.get(register.address);
    return unread || !bytes ? [unread ?? 'bus_error', register.name] : decoded(register, bytes);
  });
  if (isNamed && Array.isArray(outcomes[0]))
    throw new Failure(
      'MEMORY_ERROR',
      `The target cannot read ${clip(name, 60)}. Check that the peripheral has its clock, and that the SVD file is this chip's.`,
    );

  const page = fitInAnswer(outcomes);
  const list: RegisterList = { peripheral: peripheral.name, registers: [] };
  for (const outcome of page) {
    if (Array.isArray(outcome)) {
      const [reason, unread] = outcome;
      list.not_read = { ...list.not_read, [reason]: [...(list.not_read?.[reason] ?? []), unread] };
    } else list.registers.push(outcome);
  }
  const end = offset + page.length;
  return { ...list, next_offset: end < registers.length ? end : undefined };
}
