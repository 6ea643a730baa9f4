"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ProgramConsole = exports.seedOptions = exports.takesSeed = exports.consoleOptions = void 0;
exports.isKernelIdle = isKernelIdle;
const elf_1 = require("../../../formats/images/elf");
const serial_1 = require("../../../system/serial");
const rtos_1 = require("../../target/rtos");
const ANNOUNCEMENT = /^uart(?:_?0)? connected to pseudotty: (\/dev\/pts\/\d+)\r?\n/im;
const REBOOT_REQUEST = /sys_arch_reboot called with type \d+\. Exiting/;
const TAIL_LENGTH = 400;
const EARLY_INPUT_KEPT = 4000;
const ANY_BAUD = 115200;
const consoleOptions = ({ bytes }) => bytes.includes('\0uart_stdinout\0') ? ['--uart_stdinout'] : [];
exports.consoleOptions = consoleOptions;
const takesSeed = ({ bytes }) => bytes.includes('\0r_seed\0');
exports.takesSeed = takesSeed;
const seedOptions = (image, seed) => seed !== undefined && (0, exports.takesSeed)(image) ? [`--seed=${seed}`] : [];
exports.seedOptions = seedOptions;
class ProgramConsole {
    input;
    sink;
    tail = '';
    terminal;
    earlyInput = Buffer.alloc(0);
    constructor(input, output, sink) {
        this.input = input;
        this.sink = sink;
        sink.capture(output);
        output.on('data', (chunk) => {
            const text = this.tail + chunk.toString('latin1');
            const found = ANNOUNCEMENT.exec(text);
            this.tail = text.slice(found ? found.index + found[0].length : 0).slice(-TAIL_LENGTH);
            if (found?.[1])
                void this.switchTo(found[1]);
        });
    }
    get hasAskedToReboot() {
        return REBOOT_REQUEST.test(this.tail);
    }
    send(bytes) {
        if (!this.terminal && this.earlyInput.length < EARLY_INPUT_KEPT)
            this.earlyInput = Buffer.concat([this.earlyInput, bytes]);
        (this.terminal ?? this.input).write(bytes);
    }
    async switchTo(device) {
        this.terminal = await (0, serial_1.openSerial)(device, ANY_BAUD).catch(() => undefined);
        if (!this.terminal)
            return;
        this.sink.capture(this.terminal.on('error', () => { }));
        this.terminal.write(this.earlyInput);
        this.earlyInput = Buffer.alloc(0);
    }
}
exports.ProgramConsole = ProgramConsole;
async function isKernelIdle(symbols, bytes) {
    const wordBytes = (0, elf_1.wordBytesOf)(symbols.elf);
    const word = async (address) => (await bytes(address, wordBytes)).readUInt32LE();
    const isIdle = (0, rtos_1.rtosOf)(symbols)?.isIdle({ wordBytes, bytes, word });
    return (await isIdle?.catch(() => false)) === true;
}
