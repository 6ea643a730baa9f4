"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listFrames = listFrames;
exports.selectFrame = selectFrame;
exports.levelOf = levelOf;
const mi_1 = require("../../../formats/gdb/mi");
const segments_1 = require("../../../formats/images/segments");
const rtos_1 = require("../../target/rtos");
const MAX_DEPTH = 48;
function toFrame({ addr, func, fullname, line }) {
    const [address, name] = [(0, mi_1.miText)(addr), (0, mi_1.miText)(func)];
    return {
        address: address.startsWith('0x') ? (0, segments_1.hexWord)(BigInt(address)) : null,
        function: name && name !== '??' ? name : null,
        file: (0, mi_1.miText)(fullname) || null,
        line: Number(line) || null,
    };
}
async function listFrames(gdb) {
    const frames = (0, mi_1.tuplesOf)((await gdb.send(`-stack-list-frames 0 ${MAX_DEPTH - 1}`)).stack).map(toFrame);
    const entry = frames.findIndex((frame) => (0, rtos_1.isThreadEntry)(frame.function));
    return entry < 0 ? frames : frames.slice(0, entry + 1);
}
async function selectFrame(gdb, level) {
    await gdb.send(`-stack-select-frame ${level}`);
}
const bareName = (frame) => frame.function?.replace(/\(.*/, '').split('::').at(-1);
const isSame = (a, b) => a.address === b.address && bareName(a) === bareName(b);
function levelOf(stack, frames, index) {
    const wanted = frames[index];
    if (!wanted)
        return -1;
    const recursions = frames.slice(0, index).filter((frame) => isSame(frame, wanted)).length;
    return stack.flatMap((frame, level) => (isSame(frame, wanted) ? level : []))[recursions] ?? -1;
}
