// Faults that involve two places in the code: a race, and the bad use of a heap's block.
import { basename } from 'node:path';
import { describeCause } from '../../formats/console/fault-cause';
import type { PrintedCrash } from '../../formats/console/report';
import type { Frame } from '../parts/debuggee';
import type { Sources } from '../target/target';
import type { Fault } from './fault';

const framesOf = (returnAddresses: number[], { reader }: Sources): Promise<Frame[]> =>
  reader.framesAt(returnAddresses.map((address) => ({ address, within: address - 1 })));

const placeOf = (frame: Frame | null | undefined): string | undefined =>
  frame?.file ? `${basename(frame.file)}:${frame.line}` : undefined;

/** Gives the two accesses their lines, and the variable its name. */
export async function raceOf(
  { cause, accesses }: PrintedCrash,
  sources: Sources,
): Promise<Fault | undefined> {
  if (cause.kind !== 'race' || !accesses) return undefined;
  const { symbols, reader } = sources;
  const frames = await framesOf(accesses.thread, sources);
  const other_frames = await framesOf(accesses.handler, sources);
  const symbol = symbols?.variableAt(cause.address);
  const offset = cause.address - (symbol?.address ?? 0);
  // gcc numbers a function's static variables.
  const variable = symbol && symbol.name.replace(/\.\d+$/, '') + (offset > 0 ? `+${offset}` : '');
  const handlerAt = placeOf(reader.ownFrame(other_frames) ?? other_frames[0]);
  const reason = describeCause({ ...cause, variable, handlerAt });
  return { kind: 'race', reason, frames, own_frame: reader.ownFrame(frames), other_frames };
}

/** Adds the user's lines that allocated or freed the block, where the mistake often is. */
export async function withBlock(
  fault: Fault,
  { block }: Partial<PrintedCrash>,
  sources: Sources,
): Promise<Fault> {
  if (!block) return fault;
  const frames = await framesOf(block.calls, sources);
  const other_frames = frames.filter((frame) => sources.reader.ownFrame([frame]));
  const [inner, outer] = other_frames.map(placeOf);
  if (!inner) return fault;
  const from = outer ? `, called from ${outer}` : '';
  return {
    ...fault,
    reason: `${fault.reason}, of a block that was ${block.event} at ${inner}${from}`,
    other_frames,
  };
}
