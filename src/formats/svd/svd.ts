// CMSIS-SVD, in which a chip's maker describes its peripherals.
import { FormatError } from '../format-error';
import { SvdNode, svdNumber } from './node';
import { parseXml } from './xml-tree';

const MAX_REGISTERS = 500_000;
const MAX_CLUSTER_DEPTH = 8;
const WRITE_ONLY = /^write(-only|Once)$/i;
/** Many files have no `readAction`, and say it in words. */
const CLEARED_BY_READING =
  /\b(clear(ed|s)?|reset)[ -](\w+ )?(on|by|when|after|upon)[ -](an? |it is |being |software )?read|\bread[ -](to[ -])?clear|\breading (of |from )?(this|the) register (\w+ )?(clears|resets|pops|removes)/i;

export interface Field {
  name: string;
  lowestBit: number;
  bits: number;
  /** The name that the file gives to a value that was read. */
  nameOf(value: bigint): string | undefined;
}

export interface Register {
  /** Within its peripheral, such as `PSEL.RXD` or `CC[2]`. */
  name: string;
  address: number;
  bytes: number;
  isWriteOnly: boolean;
  /** Whether the file says that reading it changes something. */
  hasReadAction: boolean;
  /** Those that can be read. */
  fields(): Field[];
}

export interface Peripheral {
  name: string;
  address: number;
  description: string;
  registers(): Register[];
}

export interface Device {
  name: string;
  peripherals: Peripheral[];
}

const descriptionOf = (node: SvdNode): string => node.text('description')?.replace(/\s+/g, ' ') ?? '';

/** In binary, an `x` stands for either digit. */
function isValue(pattern: string, value: bigint): boolean {
  const digits = /^(?:#|0b)([01x]+)$/i.exec(pattern)?.[1];
  if (!digits) return svdNumber(pattern) === Number(value);
  const actual = value.toString(2).padStart(digits.length, '0');
  return (
    actual.length === digits.length &&
    [...digits].every((digit, at) => /x/i.test(digit) || digit === actual[at])
  );
}

function valueName(field: SvdNode, value: bigint): string | undefined {
  // An `isDefault` entry is not used: it stands for many values, and its name would hide which one was read.
  return field
    .members('enumeratedValues')
    .filter((set) => set.text('usage') !== 'write')
    .flatMap((set) => set.members('enumeratedValue'))
    .find((entry) => isValue(entry.text('value') ?? '', value))?.name;
}

function bitsOf(field: SvdNode): [lowest: number, highest: number] {
  const [, highest, lowest] = /^\[(\d+):(\d+)\]$/.exec(field.text('bitRange') ?? '') ?? [];
  if (highest) return [Number(lowest), Number(highest)];
  if (field.text('lsb')) return [field.number('lsb'), field.number('msb')];
  const offset = field.number('bitOffset');
  return [offset, offset + (field.text('bitWidth') ? field.number('bitWidth') : 1) - 1];
}

function fieldsOf(node: SvdNode): Field[] {
  const [lowest, highest] = bitsOf(node);
  if (highest < lowest || highest >= 64) throw new FormatError(`the field ${node.name} has impossible bits`);
  return node.instances().map(({ name, offset }) => ({
    name,
    lowestBit: lowest + offset,
    bits: highest - lowest + 1,
    nameOf: (value) => valueName(node, value),
  }));
}

function registerOf(node: SvdNode, owner: SvdNode): Omit<Register, 'name' | 'address'> {
  // A derived peripheral may set other defaults for the registers that it takes over.
  const property = (tag: string): string | undefined =>
    node.text(tag) ?? owner.text(tag) ?? node.inherited(tag);
  const fields = node.members('field');
  const isWriteOnly = (field: SvdNode): boolean =>
    WRITE_ONLY.test(field.text('access') ?? property('access') ?? '');
  const bits = svdNumber(property('size') ?? '32');
  if (!(bits > 0 && bits <= 64)) throw new FormatError(`the register ${node.name} has no valid <size>`);
  return {
    bytes: [1, 2, 4].find((bytes) => bits <= bytes * 8) ?? 8,
    isWriteOnly: fields.length > 0 ? fields.every(isWriteOnly) : isWriteOnly(node),
    hasReadAction: [node, ...fields].some(
      (part) => part.text('readAction') || CLEARED_BY_READING.test(descriptionOf(part)),
    ),
    fields: () => fields.filter((field) => !isWriteOnly(field)).flatMap(fieldsOf),
  };
}

/** With addresses that count from the start of `owner`. */
function registersIn(owner: SvdNode, depth = 0): Register[] {
  if (depth > MAX_CLUSTER_DEPTH) throw new FormatError(`the cluster ${owner.name} contains itself`);
  let count = 0;
  return owner.members('register', 'cluster').flatMap((node) => {
    const inner =
      node.tag === 'cluster'
        ? registersIn(node, depth + 1).map((register) => ({ ...register, name: `.${register.name}` }))
        : [{ ...registerOf(node, owner), name: '', address: 0 }];
    const [start, instances] = [node.number('addressOffset'), node.instances()];
    count += instances.length * inner.length;
    if (count > MAX_REGISTERS)
      throw new FormatError(`${owner.name} has more than ${MAX_REGISTERS} registers`);
    return instances.flatMap(({ name, offset }) =>
      inner.map((register) => ({
        ...register,
        name: name + register.name,
        address: start + offset + register.address,
      })),
    );
  });
}

function peripheralsOf(node: SvdNode): Peripheral[] {
  return node.instances().map(({ name, offset }) => {
    const address = node.number('baseAddress') + offset;
    const registers = (): Register[] =>
      registersIn(node)
        .map((register) => ({ ...register, address: address + register.address }))
        .sort((a, b) => a.address - b.address);
    return { name, address, description: descriptionOf(node), registers };
  });
}

/** Registers and fields are worked out when they are asked for, and may then throw a FormatError too. */
export function parseSvd(text: string): Device {
  const root = parseXml(text).find(({ tag }) => tag === 'device');
  if (!root) throw new FormatError('it has no <device> element');
  const device = new SvdNode(root);
  return { name: device.name, peripherals: device.members('peripheral').flatMap(peripheralsOf) };
}
