"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.read = read;
exports.write = write;
const segments_1 = require("../../formats/images/segments");
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const limits_1 = require("../../system/limits");
const validate_1 = require("../../tool/validate");
const capabilities_1 = require("../capabilities");
const DEFAULT_LENGTH = 64;
const NUMBER = '0x[0-9a-f]{1,16}|\\d{1,16}';
const LOCATION = new RegExp(`^(?:(${NUMBER})|([a-z_.$][\\w.$]*)(?: *\\+ *(${NUMBER}))?)$`, 'i');
function locate(held, text) {
    const [whole, number, name = '', offset = '0'] = LOCATION.exec(text.trim()) ?? [];
    if (!whole)
        throw (0, validate_1.invalidArgument)('address', `must be a number, 0x… or symbol[+offset], not "${(0, text_1.clip)(text, 60)}".`);
    if (number)
        return { address: Number(number) };
    const symbols = held.symbols();
    if (!symbols) {
        throw new failure_1.Failure('SYMBOL_NOT_FOUND', `"${(0, text_1.clip)(name, 60)}" is unknown, since no ELF describes this station's image. Flash an ELF or a build_id, or pass a number.`);
    }
    const symbol = symbols.named(name);
    const room = symbol.size - Number(offset);
    return { address: symbol.address + Number(offset), symbol, room: room > 0 ? room : undefined };
}
function checkRange(target, address, length) {
    const is32Bit = target.wordBytes === 4;
    if (address + length > (is32Bit ? 2 ** 32 : Number.MAX_SAFE_INTEGER))
        throw (0, validate_1.invalidArgument)('address', 'reaches past the end of the address space.');
}
function numberIn(data) {
    if ([1, 2, 4].includes(data.length))
        return data.readUIntLE(0, data.length);
    if (data.length !== 8)
        return undefined;
    const value = data.readBigUInt64LE();
    return value <= Number.MAX_SAFE_INTEGER ? Number(value) : (0, segments_1.hexWord)(value);
}
async function read(held, args, call) {
    const { address, symbol, room } = locate(held, args.address);
    const length = args.length ?? Math.min(room ?? DEFAULT_LENGTH, limits_1.LIMITS.memoryAccessBytes);
    const target = await held.target(call);
    checkRange(target, address, length);
    const data = await target.core.read(address, length);
    return {
        address: (0, segments_1.hexWord)(address),
        data: data.toString('hex'),
        value: symbol && symbol.kind !== 'function' ? numberIn(data) : undefined,
        symbol_size: symbol && symbol.size > length ? symbol.size : undefined,
    };
}
async function write(held, args, call) {
    const { address, symbol, room = Infinity } = locate(held, args.address);
    const data = Buffer.from(args.data, 'hex');
    if (data.length > room)
        throw (0, validate_1.invalidArgument)('data', `has ${data.length} bytes, and ${symbol?.name} has room for ${room}.`);
    const target = await held.target(call);
    if (!target.core.write)
        throw (0, capabilities_1.unsupported)(held.station, 'memory_write');
    checkRange(target, address, data.length);
    await target.core.write(address, data);
    return { address: (0, segments_1.hexWord)(address), bytes: data.length };
}
