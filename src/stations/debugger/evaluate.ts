// Expressions, in a frame of any thread or of a crash.
import { miText } from '../../formats/gdb/mi';
import { clip } from '../../formats/text/text';
import { bytesOfShare } from '../../tool/budget';
import { invalidArgument } from '../../tool/validate';
import { lookAt, threadsOf } from '../diagnosis/core-state';
import type { Evidence } from '../diagnosis/evidence';
import { faultOf } from '../diagnosis/fault';
import { listFrames, selectFrame } from '../gdb/mi/stack';
import { type Remarks, ValueReader } from '../gdb/mi/values';
import type { Frame, Gdb, Values } from '../parts/debuggee';
import type { Call } from '../parts/parts';
import type { FrameReader } from '../target/frames';
import type { Sources, Target } from '../target/target';
import type { DebuggedStation } from './debugger';
import { gdbThreads, hostThreads } from './host-threads';
import { inFrameOf, type KnownStack, stackOfCrash } from './known-stack';

export interface EvalRequest {
  expressions: string[];
  thread?: string;
  frame?: number;
}

export interface Evaluated extends Remarks {
  values: Values;
  /** Where the expressions were taken, unless that was wherever a running target happened to be. */
  frame?: Frame;
}

const noSuchThread = (name: string, known: string[]): Error =>
  invalidArgument(
    'thread',
    `names no thread: "${clip(name, 60)}". ${known.length > 0 ? `There are: ${clip(known.join(', '), 400)}.` : 'None was found in this firmware.'}`,
  );

function checkFrame(index: number, frames: Frame[]): void {
  if (index >= frames.length)
    throw invalidArgument('frame', `must be below ${frames.length}, the number of frames.`);
}

const ownIndex = (reader: FrameReader, frames: Frame[]): number => {
  const own = reader.ownFrame(frames);
  return own ? frames.indexOf(own) : 0;
};

async function stackOfThread(
  held: DebuggedStation,
  target: Target,
  name: string,
  call: Call,
): Promise<KnownStack> {
  const { reader } = held.sources(call);
  const types = await held.debugger.types(call);
  const { threads = [] } =
    (await threadsOf(target, { reader, types }, (await lookAt(target, true)).frames)) ?? {};
  const thread = threads.find((other) => other.name === name);
  if (!thread)
    throw noSuchThread(
      name,
      threads.map((other) => other.name),
    );
  return { activations: thread.chain, frames: thread.frames };
}

async function crashedStack(
  held: DebuggedStation,
  target: Target,
  observe: () => Promise<Evidence>,
  call: Call,
): Promise<KnownStack | undefined> {
  if ((await target.core.stopped())?.reason === 'breakpoint' || !(await lookAt(target)).fault)
    return undefined;
  const evidence = await observe();
  const fault = await faultOf(evidence, held.sources(call));
  return fault ? stackOfCrash(evidence, fault) : undefined;
}

/** A host program's threads go by the names of station_threads, or by gdb's numbers. */
async function selectThread(gdb: Gdb, name: string, sources: Sources): Promise<void> {
  const { threads } = await hostThreads(gdb, sources);
  const thread = threads.find((other) => other.name === name);
  const id = thread?.id ?? (await gdbThreads(gdb)).find((other) => other.id === name)?.id;
  if (!id)
    throw noSuchThread(
      name,
      threads.map((other) => other.name),
    );
  await gdb.send(`-thread-select ${miText(id)}`);
}

/** `observe` is called for a core that has crashed, so that expressions are taken where it did. */
export async function evaluateIn(
  held: DebuggedStation,
  request: EvalRequest,
  observe: () => Promise<Evidence>,
  call: Call,
): Promise<Evaluated> {
  const { expressions, thread } = request;
  const debuggee = await held.debugger.debuggee(call);
  const { reader } = held.sources(call);
  const read = async (gdb: Gdb, frame: Frame | undefined): Promise<Evaluated> => {
    const values = new ValueReader(gdb);
    const bytesEach = bytesOfShare(Math.min(0.2, 0.6 / expressions.length));
    return { values: await values.values(expressions, bytesEach), errors: {}, ...values.remarks, frame };
  };
  const inLiveStack = (isHalted: boolean): Promise<Evaluated> =>
    debuggee.look(async (gdb) => {
      if (thread !== undefined) await selectThread(gdb, thread, held.sources(call));
      if (!isHalted && thread === undefined && request.frame === undefined) return read(gdb, undefined);
      const frames = await listFrames(gdb);
      const level = request.frame ?? (thread === undefined ? 0 : ownIndex(reader, frames));
      checkFrame(level, frames);
      await selectFrame(gdb, level);
      return read(gdb, frames[level]);
    });
  if (!held.parts.probe) return inLiveStack(held.parts.simulator?.isHalted === true);

  const target = await held.target(call);
  const inKnownStack = async (stack: KnownStack): Promise<Evaluated | undefined> => {
    const index = request.frame ?? ownIndex(reader, stack.frames);
    if (request.frame !== undefined) checkFrame(index, stack.frames);
    return inFrameOf(debuggee, stack, index, (gdb) => read(gdb, stack.frames[index]));
  };
  if (thread !== undefined) {
    const found = await target.core.paused(async () =>
      inKnownStack(await stackOfThread(held, target, thread, call)),
    );
    if (found) return found;
    throw invalidArgument('thread', 'has a stack that gdb cannot follow to that frame. Pass another frame.');
  }
  const crashed = await crashedStack(held, target, observe, call);
  return (
    (crashed && (await inKnownStack(crashed))) ?? inLiveStack((await target.core.stopped()) !== undefined)
  );
}
