import { isDeepStrictEqual } from 'node:util';
import { describeEnding } from '../../../formats/console/fault-cause';
import { type Check, failed, failedWith, passed } from '../../../system/check';
import { Failure } from '../../../system/failure';
import { captureOutput } from '../../../system/programs';
import { checkLoadable, load } from '../../gdb/load';
import type { Firmware, Image } from '../../parts/firmware';
import type { Call, ConsoleSink, Exit, Parts, Simulator, Written } from '../../parts/parts';
import type { Station } from '../../station';
import { readTargetRecord } from '../../target-record';
import { newLogPath } from '../../trace';
import type { Driver } from '../driver';
import { Emulator, findEmulator, START_S } from './emulator';
import { CORTEX_M3, type Machine, machineFor } from './machine';

interface Settings {
  /** Absent on the built-in station, where each image decides. */
  machine?: Machine;
  board?: string;
}

/** Each flash gets a new emulator, since the old one has the last firmware's memory and its unread input. */
class Emulators implements Simulator {
  readonly kind = 'emulator';
  sink: ConsoleSink | undefined;
  current: Emulator | undefined;
  /** Started during the build, or to check an image, so that the running firmware survives a refusal. */
  private next: Emulator | undefined;
  /** Running an empty flash would lock the core up, which ends QEMU. */
  private isBlank = true;

  constructor(
    private readonly station: Station,
    private readonly settings: Settings,
  ) {}

  get inUse(): boolean {
    return this.current !== undefined;
  }

  async attach(call: Call): Promise<Emulator> {
    return this.current?.isAlive ? this.current : this.switchTo(await this.start(undefined, call));
  }

  async getReady(last: Image, call: Call): Promise<void> {
    if (!this.machineFor(last).mayReadFiles) this.next = await this.start(last, call);
  }

  async check(firmware: Firmware, call: Call): Promise<void> {
    if (this.next?.machine.mayReadFiles) await this.next.stop();
    const next = await this.take(firmware.main, call);
    try {
      if (!next.machine.loadsImage) await checkLoadable(next.core, firmware);
    } catch (error) {
      await next.stop();
      throw error;
    }
    this.next = next;
  }

  async flash(firmware: Firmware, call: Call): Promise<Written> {
    const emulator = await this.switchTo(await this.take(firmware.main, call));
    const { core, machine } = emulator;
    const log = newLogPath(this.station, firmware.main);
    if (log) await emulator.logInstructions(log);
    const written = machine.loadsImage ? {} : await load(core, firmware, START_S, call);
    this.isBlank = false;
    return written;
  }

  off(): Failure | undefined {
    const hasImage = readTargetRecord(this.station).image !== undefined;
    if (!hasImage) return new Failure('TARGET_OFF', 'The emulator has no firmware. Use station_flash.');
    if (this.current?.isAlive && !this.isBlank) return undefined;
    const ending = this.current?.child.ending;
    const fate = ending ? `${describeEnding(ending)}; station_diagnose may say why` : 'has been stopped';
    return new Failure('TARGET_OFF', `The emulator ${fate}. station_reset boots the last image again.`);
  }

  async exit(): Promise<Exit | undefined> {
    return this.current?.exit();
  }

  async close(): Promise<void> {
    await Promise.all([this.current?.stop(), this.next?.stop()]);
    [this.current, this.next] = [undefined, undefined];
  }

  /** The one that is ready, if it emulates the right machine. */
  private async take(image: Image, call: Call): Promise<Emulator> {
    const { next } = this;
    this.next = undefined;
    if (next?.isAlive && isDeepStrictEqual(next.machine, this.machineFor(image))) return next;
    await next?.stop();
    return this.start(image, call);
  }

  private machineFor(image: Image | undefined): Machine {
    return machineFor(this.station, this.settings.machine, image);
  }

  private start(image: Image | undefined, call: Call): Promise<Emulator> {
    return Emulator.start(this.station, this.machineFor(image), call);
  }

  private async switchTo(emulator: Emulator): Promise<Emulator> {
    await this.current?.stop();
    [this.current, this.isBlank] = [emulator, true];
    const { stdout } = emulator.child.process;
    if (stdout) this.sink?.capture(stdout);
    return emulator;
  }
}

function partsOf(settings: Settings, station: Station): Parts {
  const emulators = new Emulators(station, settings);
  return {
    simulator: emulators,
    probe: {
      canWrite: true,
      get inUse() {
        return emulators.current?.isAlive;
      },
      attach: async (call) => (await emulators.attach(call)).core,
    },
    flasher: {
      check: (firmware, call) => emulators.check(firmware, call),
      flash: (firmware, _options, call) => emulators.flash(firmware, call),
    },
    console: {
      async open(sink) {
        emulators.sink = sink;
      },
      send: async (bytes) => void emulators.current?.child.process.stdin?.write(bytes),
    },
  };
}

async function checkEmulator({ program, options }: Machine): Promise<Check> {
  const path = findEmulator(program, process.env);
  const [name = ''] = options[options.indexOf('-machine') + 1]?.replace(/^type=/, '').split(',') ?? [];
  const { stdout } = await captureOutput(path, ['-machine', 'help']);
  return stdout.includes(`\n${name} `)
    ? passed('emulator', `${path} has the machine ${name}.`)
    : failed(
        'emulator',
        `${path} has no machine ${name}.`,
        'Run it with -machine help, and correct the config.',
      );
}

/** An emulator that the keeper starts and owns. */
export const qemu: Driver<Settings> = {
  key: 'qemu',
  isTarget: true,
  read(setting) {
    setting.withKeys('machine', 'cpu', 'program', 'args');
    const program = setting.get('program').text(CORTEX_M3.program);
    const [machine, cpu] = [
      setting.get('machine').text(CORTEX_M3.machine),
      setting.get('cpu').optional?.text(),
    ];
    const args = setting.get('args').texts();
    return {
      machine: {
        program: /[\\/]/.test(program) ? setting.get('program').path() : program,
        options: ['-machine', machine, ...(cpu ? ['-cpu', cpu] : []), ...args],
        mayReadFiles: args.length > 0,
      },
      board: machine === CORTEX_M3.machine ? CORTEX_M3.board : undefined,
    };
  },
  board: ({ board }) => board,
  examine: async ({ machine }) =>
    machine ? [await checkEmulator(machine).catch((error) => failedWith('emulator', error))] : [],
  offers: () => [
    {
      name: 'qemu',
      description: 'Emulates any board that Zephyr can run in QEMU',
      source: 'built_in',
      settings: { board: CORTEX_M3.board },
    },
  ],
  accepts({ machine }, { elf, facts, board }) {
    if (board) return !machine && facts?.emulator !== undefined;
    const emulated = machine ? [/riscv/.test(machine.program) ? 'riscv' : 'arm'] : ['arm', 'riscv'];
    return emulated.includes(elf?.machine ?? '');
  },
  takesAnyBoard: ({ machine }) => !machine,
  parts: partsOf,
};
