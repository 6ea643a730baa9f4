"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readInChunks = readInChunks;
exports.readOnce = readOnce;
exports.writeInChunks = writeInChunks;
const packets_1 = require("../../formats/gdb/packets");
const segments_1 = require("../../formats/images/segments");
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const range = (address, length) => `${address.toString(16)},${length.toString(16)}`;
function memoryError(action, address, reply) {
    return new failure_1.Failure('MEMORY_ERROR', `The target cannot ${action} memory at ${(0, segments_1.hexWord)(address)} (${(0, text_1.clip)(reply, 60)}). Check the address.`);
}
async function confirmZeros({ link, quirks }, address, length) {
    const offset = address % 4;
    const command = `${quirks.checksZerosWith} ${address - offset} ${Math.ceil((offset + length) / 4)}`;
    const { ok, text } = await link.tryMonitor(command);
    if (!ok)
        throw memoryError('read', address, text.split('\n')[0] || 'bus fault');
}
async function readInChunks(connection, address, length) {
    const { link, quirks, chunkBytes } = connection;
    const data = Buffer.alloc(length);
    for (let done = 0; done < length;) {
        const wanted = Math.min(chunkBytes, length - done);
        const reply = await link.request(`m${range(address + done, wanted)}`);
        if (reply === '' || !(0, packets_1.isHex)(reply))
            throw memoryError('read', address + done, reply);
        if (quirks.checksZerosWith && !/[^0]/.test(reply))
            await confirmZeros(connection, address + done, wanted);
        done += data.write(reply, done, wanted, 'hex');
    }
    return data;
}
async function readOnce(connection, address, length) {
    const command = connection.quirks.readsOnceWith?.[length];
    if (!command)
        return readInChunks(connection, address, length);
    const { ok, text } = await connection.link.tryMonitor(`${command} ${address}`);
    const digits = /^0x[0-9a-f]+: ([0-9a-f]+)/m.exec(text)?.[1];
    if (!ok || digits?.length !== 2 * length)
        throw memoryError('read', address, text.split('\n')[0] || 'bus fault');
    return Buffer.from(digits, 'hex').reverse();
}
async function writeInChunks(connection, { address, data }) {
    const { link, quirks, chunkBytes } = connection;
    for (const piece of (0, segments_1.piecesOf)({ address, data }, chunkBytes)) {
        const reply = await link.request(`M${range(piece.address, piece.data.length)}:${piece.data.toString('hex')}`);
        if (reply !== 'OK')
            throw memoryError('write', piece.address, reply);
    }
    if (quirks.isEmulator && !(await readInChunks(connection, address, data.length)).equals(data))
        throw memoryError('write', address, 'QEMU did not keep it');
}
