// A program on this machine. It has no core, and starts by being launched.
import type { Call, FatalErrorTrap, Simulator } from '../parts/parts';
import type { HeldStation } from './held-station';
import { sightEnd } from './observe';
import type { TargetControl } from './target-control';

export function programControl(held: HeldStation, program: Simulator): TargetControl {
  const trap: FatalErrorTrap = (error) => {
    held.boot.fatalError ??= error;
    return held.noteFault();
  };
  const launch = async (staysHalted: boolean | undefined, call: Call): Promise<void> => {
    await held.markBoot();
    await program.launch?.(call, staysHalted, held.isTrapping ? trap : undefined);
  };
  return {
    async load(flasher, firmware, request, call) {
      const { verified = false } = await flasher.flash(firmware, request, call);
      await launch(request.staysHalted, call);
      await held.setFirmware(firmware);
      return { verified, image_checked: true };
    },
    async restart({ staysHalted }, call) {
      const firmware = held.firmware();
      if (!firmware) return false;
      await held.consoleTrouble(call);
      await held.parts.flasher?.flash(
        firmware,
        { verify: false, storage: held.storage, seed: held.seed, isRestart: true },
        call,
      );
      await launch(staysHalted, call);
      return true;
    },
    identify: async () => program.machine ?? 'unknown',
    sight: async () =>
      (await sightEnd(held, program)) ?? { source: 'none', state: program.isHalted ? 'halted' : 'running' },
    deservesLook: async () => true,
    isIdle: async () => (await program.isIdle?.()) === true,
  };
}
