import { hexWord } from '../images/segments';
import { clip } from '../text/text';

/** Why firmware stopped, as its console or its core tells. */
export type FaultCause =
  | { kind: 'exception'; names: string[]; address?: number; whileStacking?: boolean }
  | { kind: 'unhandled_interrupt'; name?: string }
  | { kind: 'assertion'; condition?: string; message?: string }
  | { kind: 'stack_overflow'; stack?: OverflowedStack }
  | { kind: 'kernel_oops' | 'kernel_panic' | 'abort' | 'stack_corrupted' | 'runaway' | 'lockup' }
  | { kind: 'fatal_error'; code?: number }
  | { kind: 'panic'; message: string }
  | { kind: 'sanitizer'; tool: string; finding: string }
  | { kind: 'race'; address: number; variable?: string; handlerAt?: string }
  | { kind: 'image_refused'; hasImage: boolean }
  | ({ kind: 'ended'; what: 'program' | 'emulator' } & Ending);

/** A named stack with what sets its size, a task's, or one of which only the stack pointer is known. */
export type OverflowedStack =
  { name: string; bytes: number; sizedBy: string } | { task: string } | { pointer: number };

export interface Ending {
  code: number | null;
  signal: string | null;
}

const FIXED_WORDS = {
  kernel_oops: 'Kernel oops',
  kernel_panic: 'Kernel panic',
  abort: 'abort() was called',
  stack_corrupted: 'Stack corrupted',
  runaway: 'The core runs through empty memory; a return address or function pointer was overwritten',
  lockup: 'Lockup: the core faulted where it could not take a fault; check the vector table and the stack',
};
const MAX_LENGTH = 300;

export const describeEnding = ({ code, signal }: Ending): string =>
  signal ? `was ended by ${signal}` : `exited with code ${code}`;

function describeOverflow(stack: OverflowedStack | undefined): string {
  if (!stack) return 'Stack overflow';
  if ('task' in stack) return `Stack overflow in task ${stack.task}`;
  if ('pointer' in stack) return `Stack overflow: the stack pointer, ${hexWord(stack.pointer)}, is below RAM`;
  return `Stack overflow of ${stack.name} (${stack.bytes} bytes); use less stack or raise ${stack.sizedBy}`;
}

function wordsFor(cause: FaultCause): string {
  switch (cause.kind) {
    case 'exception':
      return cause.names.join('; ') + (cause.address === undefined ? '' : ` at ${hexWord(cause.address)}`);
    case 'unhandled_interrupt':
      return `Unhandled ${cause.name ?? 'interrupt'}`;
    case 'assertion':
      return `Assertion failed${cause.condition ? `: ${cause.condition}` : ''}${cause.message ? ` (${cause.message})` : ''}`;
    case 'stack_overflow':
      return describeOverflow(cause.stack);
    case 'fatal_error':
      return `Fatal error ${cause.code ?? ''}`.trim();
    case 'panic':
      return `Panic: ${cause.message}`;
    case 'sanitizer':
      return `${cause.tool}: ${cause.finding}`;
    case 'race':
      return `Race on ${cause.variable ?? hexWord(cause.address)}: a thread reads it and writes it back with interrupts on, so it can undo the write of an interrupt handler${cause.handlerAt ? ` at ${cause.handlerAt}` : ''}. Use an atomic_t, or k_spin_lock around both`;
    case 'image_refused':
      return cause.hasImage
        ? "The bootloader refused the image; check that it is signed with the bootloader's key, and built for its slot"
        : 'The bootloader found no image in its slot; check that the image is signed, and flashed to that slot';
    case 'ended':
      return `The ${cause.what} ${describeEnding(cause)}`;
    default:
      return FIXED_WORDS[cause.kind];
  }
}

export const describeCause = (cause: FaultCause): string => clip(wordsFor(cause), MAX_LENGTH);

/** What `sanitize` finds, as against a fault that the firmware runs into by itself. */
export const isFoundBySanitizing = ({ kind }: Pick<FaultCause, 'kind'>): boolean =>
  kind === 'sanitizer' || kind === 'race';
