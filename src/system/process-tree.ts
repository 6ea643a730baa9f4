import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, isAlive, type ProcessIdentity, procStatus } from './process-identity';

const GRACE_MS = 2000;

/** Sends a signal, and says whether anything received it. A negative pid names a group. */
export function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return Math.abs(pid) > 1 && process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** Whether anything is left in the group of a process that was started detached. */
export const hasGroup = ({ pid }: ProcessIdentity): boolean => signalProcess(-pid, 0);

/** The leader's session and all that descends from it: ninja and twister leave the process group. */
function linuxMembers(leader: number, known: ProcessIdentity[]): ProcessIdentity[] {
  const all = readdirSync('/proc').flatMap((name) => (/^\d/.test(name) && procStatus(Number(name))) || []);
  const pids = new Set(known.filter(isAlive).map(({ pid }) => pid));
  for (let size = -1; size !== pids.size; ) {
    size = pids.size;
    for (const { pid, parent, session } of all) {
      if (session === leader || pids.has(parent) || pids.has(session)) pids.add(pid);
    }
  }
  return all.filter(({ pid }) => pids.has(pid));
}

/**
 * Ends a process that was started detached, with everything it started: SIGTERM first, and SIGKILL
 * for what is left after the grace. The leader itself may have ended already.
 */
export async function endProcessTree(leader: ProcessIdentity, graceMs = GRACE_MS): Promise<void> {
  const current = identify(leader.pid);
  if (current && current.started !== leader.started) return;
  if (process.platform === 'win32') {
    if (current) spawnSync('taskkill', ['/pid', String(leader.pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  let members: ProcessIdentity[] = [];
  const signalAll = (signal: NodeJS.Signals | 0): boolean => {
    if (process.platform !== 'linux') return signalProcess(-leader.pid, signal);
    members = linuxMembers(leader.pid, members);
    return members.filter(({ pid }) => signalProcess(pid, signal)).length > 0;
  };
  const killAt = Date.now() + graceMs;
  for (let left = signalAll('SIGTERM'); left && Date.now() < killAt + GRACE_MS; ) {
    await sleep(10);
    left = signalAll(Date.now() < killAt ? 0 : 'SIGKILL');
  }
}
