// All that differs between GDB servers. Nothing else compares a server's name.

export interface Quirks {
  port: number;
  /** Monitor commands that reset the core and leave it halted. */
  reset: string[];
  /** Monitor commands for a new connection. One that the server does not know is passed over. */
  onConnect: string[];
  /** An emulator says whether it was running, accepts writes that it drops, and can be halted without harm. */
  isEmulator?: boolean;
  /** It answers memory requests while the core runs, if that is a Cortex-M. Other cores must be halted. */
  readsLive?: boolean;
  /** It also takes a breakpoint away then. pyOCD agrees to, and leaves it until the core is next resumed. */
  unbreaksLive?: boolean;
  /** It reads live only in the protocol's non-stop mode. */
  needsNonStop?: boolean;
  /** It answers a failed read with zeros. This monitor command reads words, and does report a failure. */
  checksZerosWith?: string;
  /** The monitor commands that make one access of this many bytes, and report a failure. */
  readsOnceWith?: Record<number, string>;
  /** It holds plain writes to flash back until this monitor command, which then takes as long as flashing. */
  commitsWritesWith?: string;
  /** It does not notice a closed socket while the core runs, and then serves nobody else. */
  mustDetach?: boolean;
  /** It resumes a halted core when its client leaves, in whatever way. */
  resumesWhenLeft?: boolean;
  /** What every register reads as after a reset that came before the server was ready. */
  unreadyValue?: bigint;
  /** Its first stop reply has SIGTRAP only if a breakpoint, a watchpoint or a step had stopped the core. */
  trapMeansOwnStop?: boolean;
  /** The monitor command that prints `halted` if the core was so before this connection halted it. */
  stateBeforeWith?: string;
  /** Where it offers RTT channel 0 by itself. */
  rttPort?: number;
}

/** What OpenOCD is to do when a client connects. It halts the core before it can be asked, so it keeps a note. */
export const OPENOCD_ON_ATTACH = 'set ::bringup_found [[target current] curstate]; halt';

export const SERVERS = {
  openocd: {
    port: 3333,
    reset: ['reset halt'],
    onConnect: [],
    readsLive: true,
    unbreaksLive: true,
    checksZerosWith: 'mdw',
    readsOnceWith: { 1: 'mdb', 2: 'mdh', 4: 'mdw' },
    trapMeansOwnStop: true,
    stateBeforeWith: 'if {[info exists ::bringup_found]} {set ::bringup_found}',
  },
  jlink: {
    port: 2331,
    reset: ['reset', 'halt'],
    onConnect: ['halt'],
    commitsWritesWith: 'halt',
    unreadyValue: 0xdeadbeefn,
    rttPort: 19021,
  },
  pyocd: {
    port: 3333,
    reset: ['reset halt'],
    // By default it halts at a hard fault, before the firmware's own handler can report it.
    onConnect: ['halt', 'set vector-catch none'],
    readsLive: true,
    needsNonStop: true,
    mustDetach: true,
    resumesWhenLeft: true,
  },
  qemu: { port: 1234, reset: ['system_reset'], onConnect: [], isEmulator: true },
} satisfies Record<string, Quirks>;

export type ServerName = keyof typeof SERVERS;
export const quirksOf = (server: ServerName): Quirks => SERVERS[server];

/** pyOCD and J-Link answer a monitor command with its text alone, failures included. */
export const MONITOR_FAILURE = /^(error|transfer failed|unexpected error|failed to)/im;
