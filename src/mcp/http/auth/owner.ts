// A server without a token file or an issuer lets in its own user alone, since a caller can run programs as that user.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readText, statOf } from '../../../system/files';
import { isFromOwnUser, tellsSocketOwners } from '../../../system/socket-owner';
import { log } from '../../log';
import { hashToken } from './token-file';

/** How the server's own user is told from the others. */
export type OwnerProof =
  { by: 'system'; holds(socket: Socket): Promise<boolean> } | { by: 'token'; holds(token: string): boolean };

function proofBySystem(): OwnerProof {
  const known = new WeakMap<Socket, Promise<boolean>>();
  return {
    by: 'system',
    holds(socket) {
      const isOwn = known.get(socket) ?? isFromOwnUser(socket);
      known.set(socket, isOwn);
      return isOwn;
    },
  };
}

/** It lies in the home folder, which is private on Windows too. A restart keeps it, so clients' entries stay valid. */
function ownToken(path: string): string {
  const isPrivate = process.platform === 'win32' || ((statOf(path)?.mode ?? 0) & 0o077) === 0;
  const kept = isPrivate ? readText(path)?.trim() : undefined;
  if (kept && /^[\da-f]{64}$/.test(kept)) return kept;
  const token = randomBytes(32).toString('hex');
  rmSync(path, { force: true });
  writeFileSync(path, `${token}\n`, { mode: 0o600, flag: 'wx' });
  return token;
}

function proofByToken(): OwnerProof {
  const path = join(homedir(), '.bringup-token');
  const digest = hashToken(ownToken(path));
  log(`this system cannot tell which user calls, so callers need the token in ${path}`);
  log('a client sends it as the header "Authorization: Bearer TOKEN", and the status page asks for it');
  return { by: 'token', holds: (token) => timingSafeEqual(hashToken(token), digest) };
}

export const chooseOwnerProof = async (): Promise<OwnerProof> =>
  (await tellsSocketOwners()) ? proofBySystem() : proofByToken();
