"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.bluetoothModel = bluetoothModel;
const COMMAND_PACKET = 1;
const COMMAND_COMPLETE = 0x0e;
const UNKNOWN_COMMAND = 1;
const [RESET, LE_RAND, SET_ADVERTISING, SET_EXTENDED_ADVERTISING] = [0x0c03, 0x2018, 0x200a, 0x2039];
const VENDOR_COMMANDS = 0xfc00;
const BLANK_BYTES = 16;
const RESULTS = new Map([
    [0x1001, '0d00000dffff0000'],
    [0x1002, `${'00'.repeat(27)}80${'00'.repeat(36)}`],
    [0x1003, '0000000060000000'],
    [0x1009, '010000eeffc0'],
    [0x2002, 'fb0003'],
    [0x2003, '0110000000000000'],
    [0x201c, 'ffffffffff030000'],
    [0x203a, '7206'],
]);
function bluetoothModel(random) {
    const advertising = new Set();
    function obey(opcode, parameters) {
        const [isOn, count = 0] = parameters;
        const isExtended = opcode === SET_EXTENDED_ADVERTISING;
        if (opcode === RESET || (isExtended && count === 0))
            advertising.clear();
        const listed = Array.from({ length: isExtended ? count : 0 }, (_, index) => parameters[2 + 4 * index] ?? 0);
        for (const handle of opcode === SET_ADVERTISING ? [0] : listed)
            advertising[isOn ? 'add' : 'delete'](handle);
    }
    function complete(opcode) {
        const result = opcode === LE_RAND ? random(8) : Buffer.from(RESULTS.get(opcode) ?? '00'.repeat(BLANK_BYTES), 'hex');
        const status = opcode >= VENDOR_COMMANDS ? UNKNOWN_COMMAND : 0;
        const bytes = Buffer.of(COMMAND_COMPLETE, result.length + 4, 1, opcode & 0xff, opcode >> 8, status, ...result);
        return { number: bytes.length, bytes };
    }
    return {
        hear({ verb, bytes }) {
            if (verb === 'close')
                advertising.clear();
            if (bytes[0] !== COMMAND_PACKET)
                return undefined;
            const opcode = bytes.readUInt16LE(1);
            obey(opcode, bytes.subarray(4));
            return complete(opcode);
        },
        restart: () => advertising.clear(),
        signals: [
            {
                names: ['bluetooth'],
                find: (rest) => (rest === 'advertising' ? { read: () => Number(advertising.size > 0) } : undefined),
            },
        ],
    };
}
