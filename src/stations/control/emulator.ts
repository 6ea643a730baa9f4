// An emulator: a process of ours, with a core that may be halted freely.
import type { Segment } from '../../formats/images/segments';
import { MiB } from '../../system/limits';
import { isIdle, lookAt } from '../diagnosis/core-state';
import { readIfMapped, unlessUnmapped } from '../parts/core';
import type { Image } from '../parts/firmware';
import type { Call, Probe, Simulator } from '../parts/parts';
import type { Target } from '../target/target';
import { identifyCore, loadThroughCore, restartCore } from './boot';
import type { HeldStation } from './held-station';
import { sightCore, sightEnd } from './observe';
import type { TargetControl } from './target-control';

const CARRIED_BYTES = 4 * MiB;

/** What a reset leaves in a chip's memory, as far as the image has a name for it. */
function memoryOf({ core }: Target, { elf }: Image): Promise<Segment[]> {
  const sections = elf?.sections.filter(
    ({ allocated, size }) => allocated && size > 0 && size <= CARRIED_BYTES,
  );
  // Data that runs where it was loaded must start with its first values again.
  const kept = (sections ?? []).filter(
    ({ writable, data, address, loadAddress }) => !writable || data.length === 0 || address !== loadAddress,
  );
  return core.paused(async () => {
    const segments: Segment[] = [];
    for (const { address, size } of kept)
      segments.push({ address, data: (await readIfMapped(core, address, size)) ?? Buffer.of() });
    return segments;
  });
}

/** Without a kernel, a core is idle while it sleeps until an interrupt. */
async function isAsleep(target: Target): Promise<boolean> {
  const look = await lookAt(target);
  const [innermost] = look.frames;
  if (target.rtos?.idleStack || !innermost || innermost.handler) return isIdle(target, look);
  return target.symbols !== undefined && target.arch.followsSleep?.(target.symbols, innermost.pc) === true;
}

export function emulatorControl(held: HeldStation, emulator: Simulator, probe: Probe): TargetControl {
  return {
    load: (...args) => loadThroughCore(held, ...args),
    /** It gets a new process, since the old one still has the input that its firmware never read. */
    async restart({ keepsMemory = true, staysHalted }, call: Call) {
      const firmware = held.firmware();
      if (!firmware) return false;
      const image = firmware.main;
      const carried = keepsMemory && !emulator.off() ? await memoryOf(await held.target(call), image) : [];
      await held.consoleTrouble(call);
      const written = await held.parts.flasher?.flash(firmware, { verify: false }, call);
      const core = await probe.attach(call);
      for (const { address, data } of carried) await core.write?.(address, data).catch(unlessUnmapped);
      await restartCore(held, { image, isLoadable: written?.segments !== undefined, staysHalted }, call);
      return true;
    },
    identify: (call) => identifyCore(probe, call),
    async sight(call) {
      try {
        return (await sightEnd(held, emulator)) ?? (await sightCore(held, call));
      } catch (error) {
        // It may end while it is being asked.
        return (await sightEnd(held, emulator)) ?? Promise.reject(error);
      }
    },
    deservesLook: async () => true,
    isIdle: (call) =>
      held
        .target(call)
        .then(isAsleep)
        .catch(() => false),
  };
}
