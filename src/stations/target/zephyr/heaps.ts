// Reads the ledger that instruments/heap/ledger.c keeps.

import { withoutThumbBit, wordBytesOf } from '../../../formats/images/elf';
import { hexWord, wordsOf } from '../../../formats/images/segments';
import type { FrameReader } from '../frames';
import type { HeapUse, LiveBlocks, Memory } from '../rtos';
import type { Symbols } from '../symbols';
import { objectName } from '../types';

const HEAP_LEDGER = 'bringup_heaps';
const MAX_HEAPS = 16;
const [HEAD_WORDS, HEAP_WORDS, BLOCK_WORDS] = [2, 6, 4];
/** Users know these by their calls. */
const KNOWN_AS: Record<string, string> = { _system_heap: 'k_malloc', z_malloc_heap: 'malloc' };

const rowsOf = (words: number[], count: number, width: number): number[][] =>
  Array.from({ length: count }, (_, index) => words.slice(index * width, (index + 1) * width));

/** The most bytes first. */
async function byLine(blocks: number[][], symbols: Symbols, reader: FrameReader): Promise<LiveBlocks[]> {
  // A return address lies after its call.
  const callOf = (address: number) => ({
    address,
    within: withoutThumbBit(address, symbols.elf.machine) - 1,
  });
  const callers = new Map<number, { count: number; bytes: number }>();
  for (const [, , size = 0, caller = 0] of blocks) {
    const { count = 0, bytes = 0 } = callers.get(caller) ?? {};
    callers.set(caller, { count: count + 1, bytes: bytes + size });
  }
  await reader.prepare([...callers.keys()].map(callOf));
  const lines = new Map<string, LiveBlocks>();
  for (const [caller, own] of callers) {
    const frames = await reader.framesAt([callOf(caller)]);
    const { file = null, line = null } = reader.ownFrame(frames) ?? frames.at(-1) ?? {};
    const before = lines.get(`${file}:${line}`);
    const bytes = (before?.bytes ?? 0) + own.bytes;
    lines.set(`${file}:${line}`, { file, line, blocks: (before?.blocks ?? 0) + own.count, bytes });
  }
  return [...lines.values()].sort((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0));
}

/** The part of the ledger that is in use. Undefined for an image without one. */
export async function readHeapLedger(memory: Memory, symbols: Symbols): Promise<Buffer | undefined> {
  const { wordBytes } = memory;
  const { address, size = 0 } = symbols.find(HEAP_LEDGER) ?? {};
  const blocks = address && (await memory.word(address + wordBytes));
  if (!address || blocks === undefined) return undefined;
  return memory.bytes(
    address,
    Math.min(size, (HEAD_WORDS + MAX_HEAPS * HEAP_WORDS + blocks * BLOCK_WORDS) * wordBytes),
  );
}

/** Undefined for a ledger that has had no room for a heap, or has been overwritten. */
export async function heapsIn(
  ledger: Buffer,
  symbols: Symbols,
  reader: FrameReader,
): Promise<HeapUse[] | undefined> {
  const [heapCount = Infinity, blockCount = 0, ...words] = wordsOf(ledger, wordBytesOf(symbols.elf));
  const listed = words.slice(MAX_HEAPS * HEAP_WORDS);
  if (heapCount > MAX_HEAPS || blockCount * BLOCK_WORDS > listed.length) return undefined;
  const blocks = rowsOf(listed, blockCount, BLOCK_WORDS);
  const heaps: HeapUse[] = [];
  for (const [address = 0, size = 0, used = 0, peak = 0, failed = 0, unlisted = 0] of rowsOf(
    words,
    heapCount,
    HEAP_WORDS,
  )) {
    const name = address ? ((await objectName(address, symbols)) ?? hexWord(address)) : 'malloc';
    const live = await byLine(
      blocks.filter(([heap]) => heap === address),
      symbols,
      reader,
    );
    // Of a C library's own heap, only the listed blocks are known.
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
