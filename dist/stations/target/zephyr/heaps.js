"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readHeapLedger = readHeapLedger;
exports.heapsIn = heapsIn;
const elf_1 = require("../../../formats/images/elf");
const segments_1 = require("../../../formats/images/segments");
const types_1 = require("../types");
const HEAP_LEDGER = 'bringup_heaps';
const MAX_HEAPS = 16;
const [HEAD_WORDS, HEAP_WORDS, BLOCK_WORDS] = [2, 6, 4];
const KNOWN_AS = { _system_heap: 'k_malloc', z_malloc_heap: 'malloc' };
const rowsOf = (words, count, width) => Array.from({ length: count }, (_, index) => words.slice(index * width, (index + 1) * width));
async function byLine(blocks, symbols, reader) {
    const callOf = (address) => ({
        address,
        within: (0, elf_1.withoutThumbBit)(address, symbols.elf.machine) - 1,
    });
    const callers = new Map();
    for (const [, , size = 0, caller = 0] of blocks) {
        const { count = 0, bytes = 0 } = callers.get(caller) ?? {};
        callers.set(caller, { count: count + 1, bytes: bytes + size });
    }
    await reader.prepare([...callers.keys()].map(callOf));
    const lines = new Map();
    for (const [caller, own] of callers) {
        const frames = await reader.framesAt([callOf(caller)]);
        const { file = null, line = null } = reader.ownFrame(frames) ?? frames.at(-1) ?? {};
        const before = lines.get(`${file}:${line}`);
        const bytes = (before?.bytes ?? 0) + own.bytes;
        lines.set(`${file}:${line}`, { file, line, blocks: (before?.blocks ?? 0) + own.count, bytes });
    }
    return [...lines.values()].sort((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0));
}
async function readHeapLedger(memory, symbols) {
    const { wordBytes } = memory;
    const { address, size = 0 } = symbols.find(HEAP_LEDGER) ?? {};
    const blocks = address && (await memory.word(address + wordBytes));
    if (!address || blocks === undefined)
        return undefined;
    return memory.bytes(address, Math.min(size, (HEAD_WORDS + MAX_HEAPS * HEAP_WORDS + blocks * BLOCK_WORDS) * wordBytes));
}
async function heapsIn(ledger, symbols, reader) {
    const [heapCount = Infinity, blockCount = 0, ...words] = (0, segments_1.wordsOf)(ledger, (0, elf_1.wordBytesOf)(symbols.elf));
    const listed = words.slice(MAX_HEAPS * HEAP_WORDS);
    if (heapCount > MAX_HEAPS || blockCount * BLOCK_WORDS > listed.length)
        return undefined;
    const blocks = rowsOf(listed, blockCount, BLOCK_WORDS);
    const heaps = [];
    for (const [address = 0, size = 0, used = 0, peak = 0, failed = 0, unlisted = 0] of rowsOf(words, heapCount, HEAP_WORDS)) {
        const name = address ? ((await (0, types_1.objectName)(address, symbols)) ?? (0, segments_1.hexWord)(address)) : 'malloc';
        const live = await byLine(blocks.filter(([heap]) => heap === address), symbols, reader);
        const isKnown = address !== 0 || unlisted === 0;
        heaps.push({
            name: KNOWN_AS[name] ?? name,
            size: address ? size : null,
            used: isKnown ? used : null,
            peak: isKnown ? peak : null,
            failed,
            live: unlisted > 0 ? [...live, { file: null, line: null, blocks: unlisted, bytes: null }] : live,
        });
    }
    return heaps;
}
