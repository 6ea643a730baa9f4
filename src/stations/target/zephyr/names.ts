// Symbols that every Zephyr image has.
import type { Symbols } from '../symbols';

export const THREAD_ENTRY = 'z_thread_entry';
export const MAIN_THREAD = 'z_main_thread';
export const IDLE_THREADS = 'z_idle_threads';
export const IDLE_STACK = 'z_idle_stacks';
export const INTERRUPT_STACK = 'z_interrupt_stacks';
export const FATAL_HANDLER = 'z_fatal_error';
/** Where a core stays after a fatal error. Its argument is the reason. */
export const HALT = 'arch_system_halt';

/** A member's offset in the registers that Zephyr's trap entry saves. The structure was renamed in 3.7. */
export const savedAt = (symbols: Symbols | undefined, member: string): number | undefined =>
  symbols?.constant(`__struct_arch_esf_${member}`) ?? symbols?.constant(`__z_arch_esf_t_${member}`);
