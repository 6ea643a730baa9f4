// Gives the two accesses of a race their lines, and the variable its name.
import { basename } from 'node:path';
import { describeCause } from '../../formats/console/fault-cause';
import type { PrintedCrash } from '../../formats/console/report';
import type { Frame } from '../parts/debuggee';
import type { Sources } from '../target/target';
import type { Fault } from './fault';

export async function raceOf(
  { cause, accesses }: PrintedCrash,
  { symbols, reader }: Sources,
): Promise<Fault | undefined> {
  if (cause.kind !== 'race' || !accesses) return undefined;
  const framesOf = (stack: number[]): Promise<Frame[]> =>
    reader.framesAt(stack.map((address) => ({ address, within: address - 1 })));
  const [frames, other_frames] = [await framesOf(accesses.thread), await framesOf(accesses.handler)];
  const other = reader.ownFrame(other_frames) ?? other_frames[0];
  const symbol = symbols?.variableAt(cause.address);
  const offset = cause.address - (symbol?.address ?? 0);
  // gcc numbers a function's static variables.
  const variable = symbol && symbol.name.replace(/\.\d+$/, '') + (offset > 0 ? `+${offset}` : '');
  const handlerAt = other?.file ? `${basename(other.file)}:${other.line}` : undefined;
  const reason = describeCause({ ...cause, variable, handlerAt });
  return { kind: 'race', reason, frames, own_frame: reader.ownFrame(frames), other_frames };
}
