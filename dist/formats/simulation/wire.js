"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.formatAnswer = exports.WireReader = exports.ENODATA = exports.EINVAL = exports.ENOTSUP = exports.EIO = void 0;
exports.EIO = -1;
exports.ENOTSUP = -2;
exports.EINVAL = -3;
exports.ENODATA = -4;
const START = '\x1e';
const MESSAGE = /^.([?!]) (\d+) (\d+) (\w+) ((?:-?\d+ ){5})([0-9a-f]*)$/;
function parseMessage(line) {
    const [, kind, time, part, verb, args = '', hex = ''] = MESSAGE.exec(line) ?? [];
    if (!verb)
        return undefined;
    const [a = 0, b = 0, c = 0, d = 0, e = 0] = args.split(' ').map(Number);
    return {
        isQuestion: kind === '?',
        time: Number(time),
        part: Number(part),
        verb,
        args: [a, b, c, d, e],
        bytes: Buffer.from(hex, 'hex'),
    };
}
class WireReader {
    rest = '';
    read(chunk) {
        if (!chunk.includes('\n')) {
            this.rest += chunk;
            return [];
        }
        const lines = (this.rest + chunk).split('\n');
        this.rest = lines.pop() ?? '';
        return lines.flatMap((line) => {
            const start = line.lastIndexOf(START);
            const message = start < 0 ? undefined : parseMessage(line.slice(start));
            if (!message)
                return `${line}\n`;
            return start > 0 ? [line.slice(0, start), message] : message;
        });
    }
}
exports.WireReader = WireReader;
const formatAnswer = ({ number = 0, bytes = new Uint8Array(), holds }) => `${holds ? '=' : '!'}${number} ${Buffer.from(bytes).toString('hex')}\n`;
exports.formatAnswer = formatAnswer;
