import { dirname, join } from 'node:path';
import { digest } from '../system/digest';

/** A station as configured. Plain data, so that it can be handed to its keeper. */
export interface Station {
  name: string;
  description: string;
  source: 'config' | 'built_in' | 'usb' | 'labgrid';
  board: string | undefined;
  /** For a target that cannot be asked. */
  arch?: string;
  /** The driver that reaches the target itself, as `list_stations` names it. */
  driver: string;
  /** The settings of each of its drivers, by the driver's key. */
  settings: Record<string, unknown>;
  idleTimeoutS: number;
  /** How long a bootloader may take to start an image. 0 turns that check off. */
  startTimeoutS: number;
  /** Whether the core may be halted to look for a silent crash. Unset, the image decides. */
  haltToWatch?: boolean;
  /** Whether a flash command that succeeds may be believed, where no debugger can check the image. */
  trustFlash?: boolean;
  /** Whether an emulator's clock jumps over the firmware's sleeps. No time limit can then be judged by it. */
  skipsSleeps?: boolean;
  svd?: string;
  /** Holds its lease, its console and its last image. */
  folder: string;
}

/** The longest name that file systems take. Up to it, a folder keeps the name that release 0.1 gave it. */
const MAX_FOLDER_NAME = 255;

/** Escapes what a path cannot hold, and capitals, which some file systems do not tell apart. */
export function stationFolder(stateDir: string, name: string): string {
  const escaped = name
    .replace(/[^a-z0-9_-]/g, (char) => `%${char.charCodeAt(0).toString(16)}.`)
    .replace(/\.$/, '._');
  const fitting = escaped.length <= MAX_FOLDER_NAME ? escaped : `${escaped.slice(0, 40)}~${digest(name)}`;
  return join(stateDir, 'stations', fitting);
}

export const stateDirOf = ({ folder }: Station): string => dirname(dirname(folder));

export const stationPath = ({ folder }: Station, ...names: string[]): string => join(folder, ...names);
