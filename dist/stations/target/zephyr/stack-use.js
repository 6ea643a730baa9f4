"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.stackMeasureOf = void 0;
exports.peakOf = peakOf;
exports.measureStacks = measureStacks;
const segments_1 = require("../../../formats/images/segments");
const core_1 = require("../../parts/core");
const BLOCK_BYTES = 512;
const SENTINEL_BYTES = 4;
const FILLS = { peak: 0xaa, estimated_peak: 0 };
const outermostSp = ({ chain }) => chain.at(-1)?.sp ?? Number.NaN;
function recordedBounds({ bytes }, { stackInfo }, wordBytes) {
    const [start, size] = stackInfo === undefined ? [] : (0, segments_1.wordsOf)(bytes.subarray(stackInfo), wordBytes);
    return start && size ? { start, size } : undefined;
}
async function boundsOfVariable(thread, all, { symbols, types }) {
    const holderOf = (other) => symbols.variableAt(outermostSp(other) - 1);
    const holder = holderOf(thread);
    if (!holder)
        return undefined;
    const offset = outermostSp(thread) - 1 - holder.address;
    const isAlone = all.every((other) => other === thread || holderOf(other) !== holder);
    if (isAlone && offset > holder.size / 2)
        return { start: holder.address, size: holder.size };
    const size = (await types?.elementSize(holder.name)) ?? 0;
    return size > 1 ? { start: holder.address + offset - (offset % size), size } : undefined;
}
const stackMeasureOf = (core, symbols) => symbols.find('CONFIG_INIT_STACKS') ? 'peak' : core.isEmulated ? 'estimated_peak' : 'now';
exports.stackMeasureOf = stackMeasureOf;
async function peakOf(core, symbols, { start, size }) {
    const fill = FILLS[(0, exports.stackMeasureOf)(core, symbols)];
    if (fill === undefined)
        return undefined;
    const from = symbols.find('CONFIG_STACK_SENTINEL') ? SENTINEL_BYTES : 0;
    return core.together(async () => {
        for (let offset = from; offset < size; offset += BLOCK_BYTES) {
            const block = await (0, core_1.readIfMapped)(core, start + offset, Math.min(BLOCK_BYTES, size - offset));
            if (!block)
                return undefined;
            const touched = block.findIndex((byte) => byte !== fill);
            if (touched >= 0)
                return size - offset - touched;
        }
        return 0;
    });
}
function adviceFor(layout, measure, stacks) {
    const gains = [
        measure !== 'peak' &&
            `CONFIG_INIT_STACKS=y gives each stack's ${measure === 'now' ? 'peak use' : 'exact peak'}.`,
        layout.stackInfo === undefined &&
            stacks.some(({ size }) => !size) &&
            "CONFIG_THREAD_STACK_INFO=y gives every stack's size.",
        layout.list === undefined &&
            'CONFIG_DEBUG_THREAD_INFO=y gives names, and threads that a search of memory may miss.',
    ];
    return gains.filter((gain) => gain !== false);
}
async function measureStacks(reading, threads) {
    const { symbols, layout, memory } = reading;
    const { core } = memory;
    const measure = (0, exports.stackMeasureOf)(core, symbols);
    const stacks = [];
    for (const thread of threads) {
        const bounds = recordedBounds(thread, layout, memory.wordBytes) ?? (await boundsOfVariable(thread, threads, reading));
        if (!bounds) {
            stacks.push({});
            continue;
        }
        const { start, size } = bounds;
        const sp = outermostSp(thread) > start && outermostSp(thread) <= start + size ? thread.chain[0]?.sp : undefined;
        const peak = await peakOf(core, symbols, bounds);
        const now = sp === undefined ? undefined : start + size - sp;
        stacks.push({ size, used: peak === undefined ? now : Math.max(peak, now ?? 0) });
    }
    return { measure, stacks, advice: adviceFor(layout, measure, stacks) };
}
