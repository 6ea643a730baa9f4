import { dirname } from 'node:path';
import type { BuildFacts, Runners } from '../../../jobs/built/description';
import { Failure, toFailure } from '../../../system/failure';
import { pulseResetLine } from '../../../system/serial';
import { refuseImage } from '../../images/image';
import type { Firmware } from '../../parts/firmware';
import type { Call, Flasher, Written } from '../../parts/parts';
import type { Station } from '../../station';
import { runStationCommand, withWest } from '../run-command';
import { runnersThrough, valuesOf } from '../runners/adapters';
import { describeSources, isInstalled, knownTrouble, runnerNamed, westFlashWords } from '../runners/flashers';
import { consolePortOf } from '../runners/known-boards';
import type { OwnedProbe } from '../runners/owned-server';
import { checkNotErased } from '../runners/protection';
import { serverPlans } from '../runners/servers';
import { saveWiring } from '../runners/wiring';
import type { UsbConsole } from './console';
import { rememberBoard } from './identity';
import { vetJlink } from './server';
import type { Attached, UsbUnit } from './unit';

const FLASH_S = 600;

interface Plan {
  runner: string;
  buildDir: string;
  facts: BuildFacts;
  device: Attached;
}

/** `west flash`, with the first runner that is installed, on one unit. */
export class WestFlasher implements Flasher {
  readonly isCommand = true;
  private plan: Plan | undefined;

  constructor(
    private readonly station: Station,
    private readonly unit: UsbUnit,
    private readonly console: UsbConsole,
    private readonly probe: OwnedProbe | undefined,
  ) {}

  async check({ main }: Firmware, call: Call): Promise<void> {
    const { build_dir: buildDir = '', path, facts } = main;
    const runners = facts?.runners;
    const isBuildsOwn =
      Object.values(runners?.files ?? {}).includes(path) ||
      (dirname(path) === buildDir && /merged/.test(path));
    if (!runners || !isBuildsOwn)
      throw refuseImage(
        path,
        'is not what a Zephyr build gives west to flash',
        'Flash by build_id, or give the station commands.flash',
      );
    if (facts.movedFrom)
      throw refuseImage(
        path,
        `lies in a copy of the sysbuild folder ${facts.movedFrom}, whose images west would take`,
        'Build it again',
      );
    const device = this.unit.findProbe();
    const env = withWest(call.env, this.unit.settings.west);
    const runner = await this.chooseRunner(runners, device, { ...call, env });
    saveWiring(this.station, {
      console: facts.console,
      consolePort: consolePortOf(facts),
      isShared: runnerNamed(runner).usesConsole === true,
      servers: serverPlans(
        facts,
        { adapter: device.adapter, serial: device.serial },
        this.unit.settings.runner,
      ),
    });
    await this.console.follow();
    this.plan = { runner, buildDir, facts, device };
  }

  async flash(_firmware: Firmware, _options: object, call: Call): Promise<Written> {
    if (!this.plan) return {};
    const { runner, buildDir, facts, device } = this.plan;
    const { west, runnerArgs = [] } = this.unit.settings;
    const unit = { serial: device.serial, port: this.console.device };
    const words = [...westFlashWords(buildDir, runner, facts, unit), ...runnerArgs];
    let isLocked = false;
    const advise = (output: string): string => {
      checkNotErased(output);
      const trouble = knownTrouble(output, device.vendor);
      isLocked = trouble?.isLocked === true;
      return trouble?.advice ?? 'See its output';
    };
    const run = (signal: AbortSignal): Promise<void> =>
      runStationCommand(
        { words, cwd: west.zephyrBase ?? buildDir, timeoutS: FLASH_S, advise },
        { signal, env: withWest(call.env, west) },
      ).then(checkNotErased);
    await (device.adapter?.isBootloader ? run(call.signal) : this.unit.whilePresent(run, call.signal)).catch(
      (error) => {
        const { message, details } = toFailure(error);
        throw isLocked ? new Failure('TARGET_LOCKED', message, details) : error;
      },
    );
    rememberBoard(this.station, device, facts);
    this.probe?.allowReset();
    return {};
  }

  /** esptool has restarted the chip while it still had the port, so the first lines were lost. */
  async replayBoot(mark: () => Promise<void>, { env }: Call): Promise<void> {
    const { device } = this.console;
    if (device && this.plan && runnerNamed(this.plan.runner).usesConsole)
      await pulseResetLine(device, withWest(env, this.unit.settings.west), mark);
  }

  private async chooseRunner(runners: Runners, { adapter, name }: Attached, call: Call): Promise<string> {
    const { runner: wanted } = this.unit.settings;
    const all = Object.keys(runners.args);
    const fitting = wanted
      ? all.filter((runner) => runner === wanted)
      : runnersThrough(adapter, runners, runners.flashDefault);
    let objection: string | undefined;
    for (const runner of fitting.filter((each) => isInstalled(each, runners, call.env))) {
      const device = runner === 'jlink' ? valuesOf(runners.args.jlink ?? [], '--device').at(-1) : undefined;
      objection = await vetJlink(device, this.unit, call);
      if (!objection) return runner;
    }
    if (objection) throw new Failure('FLASHER_NOT_FOUND', `Nothing was flashed. ${objection}.`);
    if (fitting.length > 0)
      throw new Failure(
        'FLASHER_NOT_FOUND',
        `No program that can flash this board is installed. Get one of these: ${describeSources(fitting)}.`,
      );
    const problem = wanted
      ? `has no runner ${wanted}`
      : `cannot be flashed through a ${adapter?.name ?? name}`;
    throw new Failure(
      'UNSUPPORTED',
      `This build's board ${problem}. Its runners are ${all.join(', ')}. Check the board, and runner: in the config.`,
    );
  }
}
