"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listPeripherals = listPeripherals;
exports.readPeripheralRegisters = readPeripheralRegisters;
const segments_1 = require("../../formats/images/segments");
const nearest_1 = require("../../formats/text/nearest");
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const budget_1 = require("../../tool/budget");
const PAGE_REGISTERS = 128;
const DESCRIPTION_LENGTH = 60;
const DATA_NAMES = [
    '(UART|SSP|J|[RT]X?)?DR',
    '([RT]X?|RD)?_?DATA?(R|_CMD)?',
    '([RT]X?)?_?FIFO(_?(RD|DATA))?',
    'RXD|R[BH]R|RX?_?BUF|DOUTR?|POPR',
];
const DATA_REGISTER = new RegExp(`(?<!PSEL)(^|[._])(${DATA_NAMES.join('|')})\\d*(\\[\\d+\\])?$`, 'i');
const UNMARKED_READ_ACTION = /^(I2C\d*\.SR2|HSEM\.\w*RLR\d+|SIO\.SPINLOCK\d+|(STK|SYSTICK)\.(CTRL|CSR)|PPB\.SYST_CSR)$/i;
function listPeripherals({ name, peripherals }, offset) {
    const rest = peripherals.slice(offset).map(({ name, address, description }) => ({
        name,
        address: (0, segments_1.hexWord)(address),
        description: (0, text_1.clip)(description, DESCRIPTION_LENGTH),
    }));
    const { page, next_offset } = (0, budget_1.pageOf)(rest, offset, peripherals.length);
    return { device: name, peripherals: page, next_offset };
}
const isSame = (a, b) => a.toUpperCase() === b.toUpperCase();
function notFound(owner, kind, name, known) {
    const names = known.map((other) => other.name);
    return new failure_1.Failure('REGISTER_NOT_FOUND', `${owner} has no ${kind} "${(0, text_1.clip)(name, 60)}". ${(0, nearest_1.suggest)(name, names)}`);
}
function choose(peripheral, path) {
    const all = peripheral.registers();
    const named = all.find(({ name }) => isSame(name, path));
    if (named)
        return { registers: [named], isNamed: true };
    const isInside = ({ name }) => ['.', '['].some((mark) => isSame(name.slice(0, path.length + 1), path + mark));
    const registers = path ? all.filter(isInside) : all;
    if (path && registers.length === 0)
        throw notFound(peripheral.name, 'register', path, all);
    return { registers, isNamed: false };
}
function hazardOf({ name, hasReadAction, isWriteOnly }, peripheral) {
    if (hasReadAction || UNMARKED_READ_ACTION.test(`${peripheral}.${name}`))
        return 'side_effect';
    return !isWriteOnly && DATA_REGISTER.test(name) ? 'data' : undefined;
}
function guardOf(device, { name, address: base }) {
    const hazardous = device.peripherals
        .filter(({ address }) => address === base)
        .flatMap((peripheral) => peripheral.registers())
        .filter((register) => hazardOf(register, name));
    return (register) => {
        const { address, bytes, isWriteOnly } = register;
        if (isWriteOnly)
            return 'write_only';
        const twin = hazardous.find((other) => other.address < address + bytes && address < other.address + other.bytes);
        return twin && (hazardOf(register, name) ?? hazardOf(twin, name));
    };
}
async function readOnce(registers, read) {
    const widths = new Map();
    for (const { address, bytes } of registers)
        widths.set(address, Math.max(bytes, widths.get(address) ?? 0));
    const accesses = [...widths].map(([address, bytes]) => ({ address, bytes }));
    const data = await read(accesses);
    return new Map(accesses.map(({ address }, index) => [address, data[index] ?? null]));
}
function decoded({ name, address, bytes, fields }, data) {
    const digits = Buffer.from(data, 'hex').subarray(0, bytes).reverse().toString('hex').toUpperCase();
    const entries = fields().map(({ name, lowestBit, bits, nameOf }) => {
        const value = BigInt.asUintN(bits, BigInt(`0x${digits}`) >> BigInt(lowestBit));
        return [name, nameOf(value) ?? (value <= Number.MAX_SAFE_INTEGER ? Number(value) : (0, segments_1.hexWord)(value))];
    });
    return { name, address: (0, segments_1.hexWord)(address), value: `0x${digits}`, fields: Object.fromEntries(entries) };
}
async function readPeripheralRegisters(device, name, offset, read) {
    const [first = '', ...path] = name.trim().split('.');
    const peripheral = device.peripherals.find((known) => isSame(known.name, first));
    if (!peripheral)
        throw notFound(device.name, 'peripheral', first, device.peripherals);
    const { registers, isNamed } = choose(peripheral, path.join('.'));
    const guard = isNamed ? () => undefined : guardOf(device, peripheral);
    const wanted = registers
        .slice(offset, offset + PAGE_REGISTERS)
        .map((register) => ({ register, unread: guard(register) }));
    const data = await readOnce(wanted.flatMap(({ register, unread }) => (unread ? [] : register)), read);
    const outcomes = wanted.map(({ register, unread }) => {
        const bytes = data.get(register.address);
        return unread || !bytes ? [unread ?? 'bus_error', register.name] : decoded(register, bytes);
    });
    if (isNamed && Array.isArray(outcomes[0]))
        throw new failure_1.Failure('MEMORY_ERROR', `The target cannot read ${(0, text_1.clip)(name, 60)}. Check that the peripheral has its clock, and that the SVD file is this chip's.`);
    const page = (0, budget_1.fitInAnswer)(outcomes);
    const list = { peripheral: peripheral.name, registers: [] };
    for (const outcome of page) {
        if (Array.isArray(outcome)) {
            const [reason, unread] = outcome;
            list.not_read = { ...list.not_read, [reason]: [...(list.not_read?.[reason] ?? []), unread] };
        }
        else
            list.registers.push(outcome);
    }
    const end = offset + page.length;
    return { ...list, next_offset: end < registers.length ? end : undefined };
}
