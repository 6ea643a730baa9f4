import { createHash, timingSafeEqual } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { parseTokenList } from '../../../formats/access/token-list';
import { Failure, toFailure } from '../../../system/failure';
import { readText, statOf } from '../../../system/files';
import type { Caller } from '../../../tool/context';
import { log } from '../../log';
import { watchFiles } from '../file-watch';

/** An editor may leave the file empty or absent for a moment, which must not end anyone's calls. */
const SETTLE_MS = 1000;
const SOUND_TOKEN_LENGTH = 16;

export const hashToken = (token: string): Buffer => createHash('sha256').update(token).digest();

/** A file made with the usual umask can be read by every user of the machine. */
function makePrivate(path: string): void {
  const mode = statOf(path)?.mode ?? 0;
  if (process.platform === 'win32' || (mode & 0o006) === 0) return;
  try {
    chmodSync(path, mode & 0o700);
  } catch {
    throw new Failure(
      'TOKEN_FILE_INVALID',
      `Every user of this machine has access to ${path}. Run: chmod o= ${path}`,
    );
  }
  log(
    `every user of this machine had access to ${path}, so it was made private. If there are others, replace its tokens.`,
  );
}

/** Named bearer tokens. An edit of the file counts from the next request. */
export class TokenFile {
  private entries: { caller: Caller; digest: Buffer }[] = [];
  private changedAt = 0;
  private readonly hasChanged: () => boolean;

  constructor(
    private readonly path: string,
    /** Whether other machines can reach the server, and so try to guess a token. */
    private readonly isExposed: boolean,
  ) {
    this.hasChanged = watchFiles(path);
    const [mistake] = this.load();
    if (mistake) throw new Failure('TOKEN_FILE_INVALID', mistake);
  }

  /** Compares digests, and all of them, so the time taken says nothing about any token. */
  find(token: string): Caller | undefined {
    this.refresh();
    const digest = hashToken(token);
    return this.entries.filter((entry) => timingSafeEqual(entry.digest, digest))[0]?.caller;
  }

  /** The names that have a token; undefined while the file is being changed. */
  settledNames(): Set<string> | undefined {
    this.refresh();
    if (performance.now() - this.changedAt < SETTLE_MS) return undefined;
    return new Set(this.entries.map(({ caller }) => caller.name));
  }

  private refresh(): void {
    if (!this.hasChanged()) return;
    this.changedAt = performance.now();
    for (const mistake of this.load()) log(mistake);
  }

  /** Gives what is wrong with the file. What cannot be read grants nothing. */
  private load(): string[] {
    this.entries = [];
    try {
      const text = readText(this.path);
      if (text === undefined) return [`${this.path} does not exist. Check --token-file.`];
      makePrivate(this.path);
      const { tokens, mistakes } = parseTokenList(text);
      const sound = tokens.filter(({ token }) => token.length >= SOUND_TOKEN_LENGTH);
      this.entries = (this.isExposed ? sound : tokens).map(({ name, role, token }) => ({
        caller: { name, role, remote: true },
        digest: hashToken(token),
      }));
      if (tokens.length + mistakes.length === 0)
        return [`${this.path} holds no token. Add a line: NAME ROLE TOKEN`];
      const faults = mistakes.map(({ line, message }) => `${this.path}:${line}: ${message}.`);
      if (sound.length === tokens.length) return faults;
      const tooShort = `${this.path} has a token that is short enough to guess. Make one with: openssl rand -hex 32`;
      if (this.isExposed) return [...faults, tooShort];
      log(tooShort);
      return faults;
    } catch (error) {
      return [toFailure(error).message];
    }
  }
}
