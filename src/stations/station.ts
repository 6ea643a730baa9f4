import { join } from 'node:path';
import { Failure } from '../system/failure';

export type Capability = 'cpu' | 'reset' | 'memory' | 'memory_write' | 'flash' | 'power' | 'console';

export interface Endpoint {
  host: string;
  port: number;
}

export interface FpgaSettings extends Endpoint {
  driver: 'fpga';
  voltage?: number;
  timeoutS: number;
  flashTimeoutS: number;
}

export type GdbServer = 'openocd' | 'jlink' | 'pyocd' | 'qemu';

export interface GdbSettings extends Endpoint {
  driver: 'gdb';
  server: GdbServer;
  timeoutS: number;
  flashTimeoutS: number;
}

export interface QemuSettings {
  driver: 'qemu';
  program: string;
  machine: string;
  cpu?: string;
  args: string[];
}

export interface HostSettings {
  driver: 'host';
  args: string[];
}

export type TargetSettings =
  FpgaSettings | GdbSettings | QemuSettings | HostSettings | { driver: 'commands' };
export type ConsoleSettings = Endpoint | { device: string; baud: number };

export interface Commands {
  flash?: string[];
  power_cycle?: string[];
  cwd: string;
  /** For a command that is `west`: where builds find it, and Zephyr. */
  west?: { folders: string[]; zephyrBase?: string };
  timeoutS: number;
}

/** A station as configured. Plain data, so that it can be handed to its keeper. */
export interface Station {
  name: string;
  description: string;
  board: string | undefined;
  /** For a target that cannot be asked. */
  arch?: string;
  target: TargetSettings;
  console: ConsoleSettings | undefined;
  commands: Commands;
  idleTimeoutS: number;
  /** Holds its lease, its console and its last image. */
  folder: string;
}

const DRIVER_CAPABILITIES: Record<TargetSettings['driver'], Capability[]> = {
  fpga: ['cpu', 'reset', 'memory', 'flash'],
  gdb: ['cpu', 'reset', 'memory', 'memory_write', 'flash'],
  qemu: ['cpu', 'reset', 'memory', 'memory_write', 'flash', 'power', 'console'],
  host: ['reset', 'flash', 'power', 'console'],
  commands: [],
};

export const stationPath = ({ folder }: Station, ...names: string[]): string => join(folder, ...names);

/** Whether the target is a process of ours, not a device. */
export const isSimulated = ({ target }: Station): boolean =>
  target.driver === 'qemu' || target.driver === 'host';

export function capabilitiesOf({ target, commands, console }: Station): Capability[] {
  const capabilities = new Set(DRIVER_CAPABILITIES[target.driver]);
  if (commands.flash) capabilities.add('flash');
  if (commands.power_cycle || (target.driver === 'fpga' && target.voltage)) capabilities.add('power');
  if (console) capabilities.add('console');
  return [...capabilities];
}

export function unsupported(station: Station, capability: Capability): Failure {
  const has = capabilitiesOf(station).join(', ') || 'none';
  const remedy = capability === 'console' ? 'Add console: to its config' : 'Use another from list_stations';
  return new Failure(
    'UNSUPPORTED',
    `Station ${station.name} lacks the ${capability} capability; it has ${has}. ${remedy}.`,
  );
}
