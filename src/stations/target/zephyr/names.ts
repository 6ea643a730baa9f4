// Symbols that every Zephyr image has.
export const THREAD_ENTRY = 'z_thread_entry';
export const MAIN_THREAD = 'z_main_thread';
export const IDLE_THREADS = 'z_idle_threads';
export const IDLE_STACK = 'z_idle_stacks';
export const INTERRUPT_STACK = 'z_interrupt_stacks';
export const FATAL_HANDLER = 'z_fatal_error';
/** The sections that are not cleared at boot. Stacks lie there. */
export const UNCLEARED = /noinit|stacks/;
/** On native_sim, an interrupt runs under this function, on the thread that it interrupts. */
export const HOSTED_INTERRUPT = 'posix_irq_handler';
