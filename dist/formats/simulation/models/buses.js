"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.i2cModel = i2cModel;
exports.spiModel = spiModel;
const wire_1 = require("../wire");
const model_1 = require("./model");
const REGISTERS = 256;
class Registers {
    device;
    bytes = Buffer.alloc(REGISTERS);
    pointer;
    constructor(device) {
        this.device = device;
    }
    advance() {
        const register = this.pointer ?? 0;
        this.pointer = (register + 1) % REGISTERS;
        return register;
    }
    read(count) {
        return Uint8Array.from({ length: count }, () => this.bytes[this.advance()] ?? 0);
    }
    write(bytes) {
        for (const byte of bytes) {
            if (this.pointer === undefined)
                this.pointer = byte;
            else
                this.bytes[this.advance()] = byte;
        }
    }
}
function busOf({ devices }, world) {
    const all = devices.map((device) => new Registers(device));
    return {
        signals: all.map(({ device, bytes }) => (0, model_1.byteSignals)(device.names, bytes)),
        answeringAt: (address) => all.find(({ device }) => device.address === address && !world.isSilent(device.names[0])),
    };
}
function i2cModel(part, world) {
    const { signals, answeringAt } = busOf(part, world);
    return {
        signals,
        hear({ verb, args: [address, argument], bytes }) {
            const registers = answeringAt(address);
            if (!registers)
                return { number: wire_1.EIO };
            if (verb === 'read')
                return { bytes: registers.read(argument) };
            const continuesWrite = argument === 1;
            if (!continuesWrite && bytes.length > 0)
                registers.pointer = undefined;
            registers.write(bytes);
            return undefined;
        },
    };
}
function spiModel(part, world) {
    const { signals, answeringAt } = busOf(part, world);
    let sent = [];
    let hasReceived = false;
    return {
        signals,
        hear({ verb, args, bytes }) {
            if (verb === 'send') {
                sent.push(bytes.length > 0 ? bytes : Buffer.alloc(args[0]));
                return undefined;
            }
            const [chipSelect, offset, count] = args;
            const registers = answeringAt(chipSelect);
            const command = Buffer.concat(sent);
            if (registers)
                registers.pointer = (command[0] ?? 0) & 0x7f;
            if (verb === 'receive') {
                hasReceived = true;
                return {
                    bytes: Buffer.concat([
                        Buffer.of(0),
                        registers?.read(offset + count) ?? Buffer.alloc(offset + count),
                    ]).subarray(offset, offset + count),
                };
            }
            if (!hasReceived)
                registers?.write(command.subarray(1));
            [sent, hasReceived] = [[], false];
            const isFailing = !registers && part.devices.some(({ address }) => address === chipSelect);
            return { number: isFailing ? wire_1.EIO : 0 };
        },
    };
}
