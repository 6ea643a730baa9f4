// Everything around the firmware on a simulated board: the models of its parts, and their signals by name.
import { createHash } from 'node:crypto';
import { FormatError } from '../format-error';
import type { Picture } from '../images/png';
import { suggest } from '../text/nearest';
import { type BoardPart, type PartOf, type SimulatedBoard, summaryOf } from './board';
import { adcModel } from './models/adc';
import { bluetoothModel } from './models/bluetooth';
import { i2cModel, spiModel } from './models/buses';
import { displayModel } from './models/display';
import { gpioModel } from './models/gpio';
import { eepromModel, flashModel } from './models/memories';
import {
  asBit,
  type Model,
  type Signal,
  type SignalGroup,
  type SignalValue,
  type World,
} from './models/model';
import { pwmModel } from './models/pwm';
import { rtcModel } from './models/rtc';
import { sensorModel } from './models/sensor';
import { uartModel } from './models/uart';
import { plainName } from './real-board';
import type { Answer, BoardMessage } from './wire';

type PartModel = Model & { feed?(bytes: Buffer): void; picture?(): Picture };

export interface CircuitOptions {
  seed: number;
  /** The bytes of each flash and EEPROM, by its node's path. The circuit adds to it and changes it. */
  storage: Map<string, Buffer>;
  /** In microseconds. */
  now(): number;
}

const CAN_FAIL = ['sensor', 'adc', 'flash', 'eeprom'];
const MAX_WARNINGS = 10;

const isBus = (part: BoardPart): part is PartOf<'i2c' | 'spi'> => 'devices' in part;

export class Circuit {
  private readonly warnings = new Set<string>();
  private readonly newWarnings: string[] = [];
  private readonly models: (PartModel | undefined)[];
  private readonly groups: SignalGroup[];
  private readonly interrupted = new Set<number>();
  private readonly silent = new Set<string | undefined>();
  /** The devices that a step has made fail, and whether the firmware has noticed. */
  private readonly failures = new Map<string | undefined, boolean>();
  private draws = 0;

  constructor(
    readonly board: SimulatedBoard,
    private readonly options: CircuitOptions,
  ) {
    this.models = board.parts.map((part, index) => this.modelOf(part, this.worldOf(part, index + 1)));
    const fallible = board.parts.flatMap((part): { names: string[] }[] =>
      isBus(part) ? part.devices : CAN_FAIL.includes(part.kind) ? [part] : [],
    );
    // A sensor or an EEPROM is also a device on its bus. Its own signals come first.
    const signalsOf = (areBuses: boolean): SignalGroup[] =>
      board.parts.flatMap((part, index) => (isBus(part) === areBuses && this.models[index]?.signals) || []);
    this.groups = [
      ...signalsOf(false),
      ...signalsOf(true),
      ...fallible.map(({ names }) => this.answersOf(names)),
    ];
  }

  hear(message: BoardMessage): Answer | undefined {
    if (message.verb !== 'unsupported') return this.models[message.part - 1]?.hear(message);
    this.warn(`${this.nameOf(message.part)}: ${message.bytes} is not simulated, so the call gave -ENOTSUP.`);
    return undefined;
  }

  /** Each is given once. */
  takeWarnings(): string[] {
    return this.newWarnings.splice(0);
  }

  /** Sentences about the inputs that were set in vain. */
  doubts(): string[] {
    const unnoticed = [...this.failures].flatMap(([name, isNoticed]) =>
      isNoticed ? [] : `${name} was made to fail, and the firmware did not use it meanwhile.`,
    );
    const unread = this.models.flatMap((model) => model?.unread?.() ?? []);
    return [...unnoticed, ...unread.map((name) => `${name} was set, and the firmware never read it.`)].slice(
      0,
      MAX_WARNINGS,
    );
  }

  /** The inputs that the firmware has read and no step has set, with their values. */
  defaults(): string[] {
    return this.models.flatMap((model) => model?.unset?.() ?? []);
  }

  restart(): void {
    for (const model of this.models) model?.restart?.();
  }

  /** What is worth drawing of one part, or of all. */
  traced(part?: number): [string, SignalValue][] {
    const models = part === undefined ? this.models : [this.models[part - 1]];
    return models.flatMap((model) => model?.traced?.() ?? []);
  }

  nameOf(part: number): string | undefined {
    return this.board.parts[part - 1]?.names[0];
  }

  /** The parts whose inputs have changed since the last call. */
  takeInterrupted(): number[] {
    const parts = [...this.interrupted];
    this.interrupted.clear();
    return parts;
  }

  /** These throw a FormatError that names what there is instead. */
  input(name: string): (value: SignalValue) => void {
    const { write } = this.find(name, 'write');
    return (value) => {
      try {
        write(value);
      } catch (error) {
        throw error instanceof FormatError ? new FormatError(`${name} ${error.message}.`) : error;
      }
    };
  }

  /** Whether an input is a quantity, such as a voltage. */
  isAnalog(name: string): boolean {
    return this.find(name, 'write').isAnalog === true;
  }

  checkButton(name: string): void {
    if (!this.find(name, 'write').canBePressed)
      throw new FormatError(`${name} has no pressed state. Press the alias or label of a key, or use set.`);
  }

  output(name: string): () => SignalValue {
    return this.find(name, 'read').read;
  }

  /** The number of the UART with that name, or of the console's. */
  uart(name?: string): number | undefined {
    const { parts } = this.board;
    const index = parts.findIndex(
      (part) =>
        part.kind === 'uart' && (name === undefined ? part.isConsole : part.names.includes(plainName(name))),
    );
    if (index >= 0 || name === undefined) return index < 0 ? undefined : index + 1;
    const names = parts.flatMap((part) => (part.kind === 'uart' ? part.names : []));
    throw new FormatError(`The board has no enabled UART "${name}". ${suggest(name, names)}`);
  }

  feed(uart: number, bytes: Buffer): void {
    this.models[uart - 1]?.feed?.(bytes);
  }

  picture(): Picture {
    const picture = this.models.find((model) => model?.picture)?.picture?.();
    if (!picture) throw new FormatError('The board has no display. Add its shield or its node.');
    return picture;
  }

  private find<Use extends 'read' | 'write'>(name: string, use: Use): Signal & Required<Pick<Signal, Use>> {
    const plain = plainName(name);
    for (const { names, find } of this.groups) {
      const owner = names.find((each) => plain === each || plain.startsWith(`${each}.`));
      const signal = owner === undefined ? undefined : find(plain.slice(owner.length + 1));
      if (signal?.[use]) return signal as Signal & Required<Pick<Signal, Use>>;
    }
    const { inputs, outputs } = summaryOf(this.board);
    const [kind, known] = use === 'write' ? ['input', inputs] : ['output', outputs];
    throw new FormatError(`The board has no ${kind} "${name}". ${suggest(name, known)}`);
  }

  private answersOf(names: string[]): SignalGroup {
    const write = (value: SignalValue): void => {
      this.silent[asBit(value) ? 'delete' : 'add'](names[0]);
      if (value === 0) this.failures.set(names[0], false);
    };
    return { names, find: (rest) => (rest === 'answers' ? { write } : undefined) };
  }

  private warn(text: string): void {
    if (this.warnings.size === MAX_WARNINGS || this.warnings.has(text)) return;
    this.warnings.add(text);
    this.newWarnings.push(text);
  }

  private random(count: number): Buffer {
    return createHash('shake256', { outputLength: count })
      .update(`${this.options.seed} ${this.draws++}`)
      .digest();
  }

  private worldOf({ path }: BoardPart, number: number): World {
    const { storage, now } = this.options;
    return {
      now,
      interrupt: () => void this.interrupted.add(number),
      warn: (text) => this.warn(text),
      isSilent: (name) => {
        if (this.silent.has(name)) this.failures.set(name, true);
        return this.silent.has(name);
      },
      storage(size) {
        const kept = storage.get(path);
        if (kept?.length === size) return kept;
        const erased = Buffer.alloc(size, 0xff);
        storage.set(path, erased);
        return erased;
      },
    };
  }

  /** A watchdog and a counter need only the clock, so they are wholly in C. */
  private modelOf(part: BoardPart, world: World): PartModel | undefined {
    switch (part.kind) {
      case 'gpio':
        return gpioModel(part, world);
      case 'pwm':
        return pwmModel(part);
      case 'adc':
        return adcModel(part, world);
      case 'sensor':
        return sensorModel(part, world);
      case 'i2c':
        return i2cModel(part, world);
      case 'spi':
        return spiModel(part, world);
      case 'uart':
        return uartModel(world);
      case 'flash':
        return flashModel(part, world);
      case 'eeprom':
        return eepromModel(part, world);
      case 'display':
        return displayModel(part);
      case 'rtc':
        return rtcModel(world);
      case 'bluetooth':
        return bluetoothModel((count) => this.random(count));
      case 'entropy':
        return { hear: ({ args: [count] }) => ({ bytes: this.random(count) }) };
      default:
        return undefined;
    }
  }
}
