import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { errorCode } from './failure';

/** A pid alone is not enough: the system hands it out again. */
export interface ProcessIdentity {
  pid: number;
  /** Digits that differ between two processes with one pid; '0' where the system does not tell. */
  started: string;
}

export interface ProcessStatus extends ProcessIdentity {
  parent: number;
  session: number;
}

/** Linux only. Undefined for a process that has ended, reaped or not. */
export function procStatus(pid: number): ProcessStatus | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (fields[0] === 'Z' || fields[0] === 'X') return undefined;
    return { pid, parent: Number(fields[1]), session: Number(fields[3]), started: fields[19] ?? '0' };
  } catch {
    return undefined;
  }
}

function exists(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

function startTimeFromPs(pid: number): string | undefined {
  try {
    const env = { ...process.env, LC_ALL: 'C', TZ: 'UTC' };
    const line = execFileSync('ps', ['-o', 'stat=,lstart=', '-p', String(pid)], {
      encoding: 'utf8',
      env,
    }).trim();
    return line.startsWith('Z') ? undefined : String(Date.parse(`${line.replace(/^\S+\s+/, '')} UTC`));
  } catch {
    return undefined;
  }
}

/** Undefined when no such process runs. */
export function identify(pid: number): ProcessIdentity | undefined {
  let started: string | undefined;
  if (process.platform === 'linux') started = procStatus(pid)?.started;
  else if (exists(pid)) started = process.platform === 'win32' ? '0' : startTimeFromPs(pid);
  return started === undefined ? undefined : { pid, started };
}

let self: ProcessIdentity | undefined;

export function thisProcess(): ProcessIdentity {
  self ??= identify(process.pid) ?? { pid: process.pid, started: '0' };
  return self;
}

export const isAlive = ({ pid, started }: ProcessIdentity): boolean => identify(pid)?.started === started;

let namesMade = 0;

/** A unique file name that tells which process made it. Such names sort by age. */
export function ownedName(): string {
  const { pid, started } = thisProcess();
  return [Date.now(), String(++namesMade).padStart(9, '0'), pid, started].join('-');
}

/** For a name that ends in an `ownedName`. */
export function ownerLives(name: string): boolean {
  const [pid, started = ''] = name.split('-').slice(-2);
  return isAlive({ pid: Number(pid), started });
}
