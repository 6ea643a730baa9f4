// Names a process well enough to send it a signal. Whether it still holds something is for presence.ts to say.
import { bootId } from './clock';
import { pidExists, pidNamespace, processStatus } from './process-table';

/** A pid alone is not enough: the system hands it out again, and each container counts for itself. */
export interface ProcessIdentity {
  pid: number;
  /** Digits that differ between two processes with one pid, or `UNKNOWN_START`. */
  started: string;
  /** The boot and the PID namespace in which the pid counts. Without it, this process's are assumed. */
  pid_space?: string;
}

export const UNKNOWN_START = '0';

let ownSpace: string | undefined;

export function pidSpace(): string {
  ownSpace ??= `${bootId()}.${pidNamespace()}`;
  return ownSpace;
}

/** Whether it is of this boot and this PID namespace, so that its pid is valid here. */
export const isInReach = ({ pid_space = pidSpace() }: ProcessIdentity): boolean => pid_space === pidSpace();

/** Undefined when no such process runs. */
export function identify(pid: number): ProcessIdentity | undefined {
  if (!pidExists(pid)) return undefined;
  const status = processStatus(pid);
  if (status ? status.state === 'ended' : !pidExists(pid)) return undefined;
  return { pid, started: status?.started ?? UNKNOWN_START, pid_space: pidSpace() };
}

let self: ProcessIdentity | undefined;

export function thisProcess(): ProcessIdentity {
  self ??= identify(process.pid) as ProcessIdentity;
  return self;
}

/** Whether it runs in this PID namespace. Where a start time is unknown, any process with its pid counts. */
export function isAlive(process: ProcessIdentity): boolean {
  const now = isInReach(process) ? identify(process.pid) : undefined;
  if (!now) return false;
  return now.started === process.started || [now.started, process.started].includes(UNKNOWN_START);
}

/** False also for one in another PID namespace, of which its pid tells nothing. */
export const hasDied = (process: ProcessIdentity): boolean => isInReach(process) && !isAlive(process);

/** Like `isAlive`, but a doubt counts as no. */
export const isSurelyAlive = (process: ProcessIdentity): boolean =>
  process.started !== UNKNOWN_START &&
  isInReach(process) &&
  identify(process.pid)?.started === process.started;

/** For names that no other process may choose, in whichever PID namespace. */
export const randomWord = (): string => Math.random().toString(36).slice(2, 12).padEnd(10, '0');
