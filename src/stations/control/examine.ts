// Tries a station's way to its core, part by part. It resets nothing and writes nothing.
import { hexWord } from '../../formats/images/segments';
import { type Check, failedWith, passed } from '../../system/check';
import { programCounter } from '../parts/core';
import type { Call, Probe } from '../parts/parts';
import { identifyChip } from '../target/chip-id';
import { blameSleep } from './board';
import { identifyCore } from './boot';
import type { HeldStation } from './held-station';

/** In the order in which each needs the one before. */
const TRIALS: Record<string, (held: HeldStation, call: Call, probe: Probe) => Promise<string>> = {
  async debug_server(held, call) {
    const { core } = await held.target(call);
    return `It answers, and the core ${(await core.stopped()) ? 'is halted' : 'runs'}.`;
  },
  async chip(held, call, probe) {
    const name = await identifyCore(probe, call);
    return [name, await identifyChip((await held.target(call)).core)].filter(Boolean).join(', ');
  },
  async read(held, call) {
    const { core } = await held.target(call);
    const pc = await core.paused(() => programCounter(core));
    const address = pc - (pc % 4);
    return `PC is ${hexWord(pc)}, and ${hexWord(address)} holds ${hexWord((await core.read(address, 4)).readUInt32LE())}.`;
  },
};

export async function examine(held: HeldStation, _args: object, call: Call): Promise<{ checks: Check[] }> {
  const { probe } = held.parts;
  if (!probe) return { checks: [] };
  const wasConnected = probe.inUse;
  const checks: Check[] = [];
  for (const [name, trial] of Object.entries(TRIALS)) {
    // A lab's controller is not asked anything until it names the chip.
    if (name === 'debug_server' && probe.identify) continue;
    try {
      checks.push(passed(name, await trial(held, call, probe)));
    } catch (error) {
      call.signal.throwIfAborted();
      checks.push(failedWith(name, blameSleep(error, held.firmware())));
      break;
    }
  }
  if (!wasConnected) await probe.close?.();
  return { checks };
}
