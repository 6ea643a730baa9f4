// What the system says of its processes: /proc on Linux, ps on macOS and the BSDs, and nothing on Windows.

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { errorCode } from './failure';
import { readRange } from './files';

export interface ProcessStatus {
  pid: number;
  /** Digits that rise with the time of its start. */
  started: string;
  parent: number;
  /** The pid of the leader of its session, or of its process group where sessions are not listed. */
  session: number;
  state: 'running' | 'stopped' | 'ended';
  /** Its variables at its start, in one text. Empty for another user's process. */
  environment(): string;
}

const stateOf = (letter = ''): ProcessStatus['state'] =>
  /^[ZX]/.test(letter) ? 'ended' : letter.startsWith('T') ? 'stopped' : 'running';

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}

let ownProc: boolean | undefined;

/** A PID namespace that has not mounted its own /proc sees other processes under its pids. */
function hasOwnProc(): boolean {
  ownProc ??= orEmpty(() => readlinkSync('/proc/self')) === String(process.pid);
  return ownProc;
}

export const pidNamespace = (): string => orEmpty(() => readlinkSync('/proc/self/ns/pid')).replace(/\D/g, '');

function fromProc(pid: number): ProcessStatus | undefined {
  const stat = orEmpty(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  if (stat === '') return undefined;
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return {
    pid,
    started: fields[19] ?? '0',
    parent: Number(fields[1]),
    session: Number(fields[3]),
    state: stateOf(fields[0]),
    environment: () => orEmpty(() => readFileSync(`/proc/${pid}/environ`, 'latin1')),
  };
}

const PS_LINE = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w+ \w+ +\d+ [\d:]+ \d+)(.*)$/gm;

function fromPs(selection: string[]): ProcessStatus[] {
  const columns = ['pid', 'ppid', 'pgid', 'stat', 'lstart', 'command'].flatMap((name) => ['-o', `${name}=`]);
  const { stdout } = spawnSync('ps', [...selection, ...columns], {
    encoding: 'latin1',
    env: { PATH: `${process.env.PATH}:/bin`, LC_ALL: 'C', TZ: 'UTC' },
    maxBuffer: Infinity,
  });
  return [...(stdout ?? '').matchAll(PS_LINE)].map(([, pid, parent, group, state, start, rest = '']) => ({
    pid: Number(pid),
    started: String(Date.parse(`${start} UTC`)),
    parent: Number(parent),
    session: Number(group),
    state: stateOf(state),
    environment: () => rest,
  }));
}

const usesPs = (): boolean => process.platform !== 'linux' && process.platform !== 'win32';

/** Undefined when the system does not tell, which is no proof that the process has ended. */
export function processStatus(pid: number): ProcessStatus | undefined {
  if (usesPs()) return fromPs(['-p', String(pid)])[0];
  return hasOwnProc() ? fromProc(pid) : undefined;
}

/** Those that have not ended. None when the system does not tell. */
export function listProcesses(): ProcessStatus[] {
  const names = !usesPs() && hasOwnProc() ? readdirSync('/proc') : [];
  const all = usesPs()
    ? fromPs([process.platform === 'darwin' ? '-axwwE' : '-axwwe'])
    : names.flatMap((name) => (/^\d/.test(name) && fromProc(Number(name))) || []);
  return all.filter(({ state }) => state !== 'ended');
}

export function pidExists(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** The first argument of the system call that a stopped thread is in. Undefined if it was running its own code. Linux only. */
export function systemCallArgument(thread: number): number | undefined {
  const [, argument] =
    /^\d+ (0x\w+)/.exec(orEmpty(() => readFileSync(`/proc/${thread}/syscall`, 'latin1'))) ?? [];
  return argument ? Number(argument) : undefined;
}

/** For a process that this one has started. It gives nothing where the system has no such means. */
export const readProcessMemory = (pid: number, address: number, length: number): Buffer =>
  readRange(`/proc/${pid}/mem`, address, length);
