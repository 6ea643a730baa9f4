// What differs between a board, an emulator and a host program.
import type { Failure } from '../../system/failure';
import type { Sighting } from '../diagnosis/evidence';
import type { Firmware } from '../parts/firmware';
import type { Call, Flasher } from '../parts/parts';
import { boardControl } from './board';
import { emulatorControl } from './emulator';
import type { Checks, FlashRequest } from './flash';
import type { HeldStation } from './held-station';
import { programControl } from './program';

export interface RestartOptions {
  /** A power cycle does not. */
  keepsMemory?: boolean;
  /** Leaves the target before the image's first instruction, for a debugger. */
  staysHalted?: boolean;
}

/** `last` comes just before a verdict. One that is `incidental` must not connect a debugger, which may reset the target. */
export type LookKind = 'routine' | 'last' | 'incidental';

export interface TargetControl {
  /** Writes firmware with a flasher that leaves the target stopped, and starts it. */
  load(flasher: Flasher, firmware: Firmware, request: FlashRequest, call: Call): Promise<Checks>;
  /** Takes over once a command has flashed the target, and restarted it. Gives the reason if a debugger cannot. */
  followCommand?(
    firmware: Firmware,
    request: FlashRequest,
    call: Call,
  ): Promise<Checks | Failure | undefined>;
  /** Says whether there was firmware to start. */
  restart(options: RestartOptions, call: Call): Promise<boolean>;
  /** Checks that the target answers, and names its core. */
  identify(call: Call): Promise<string>;
  sight(call: Call): Promise<Sighting>;
  /** Whether `sight` is worth what it disturbs. */
  deservesLook(look: LookKind, call: Call): Promise<boolean>;
  /** Whether the firmware is known to have nothing to do. */
  isIdle(call: Call): Promise<boolean>;
}

export function controlOf(held: HeldStation): TargetControl {
  const { simulator, probe } = held.parts;
  if (!simulator) return boardControl(held);
  return probe ? emulatorControl(held, simulator, probe) : programControl(held, simulator);
}
