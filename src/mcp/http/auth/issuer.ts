import {
  checkClaims,
  checkType,
  isSignedBy,
  type Jwt,
  parseJwt,
  type SigningKey,
} from '../../../formats/access/jwt';
import { BadToken } from '../../../formats/access/token-fault';
import type { JsonObject } from '../../../formats/json/value';
import { errorMessage, Failure } from '../../../system/failure';
import { log } from '../../log';
import { fetchKeys } from './discovery';

/** After this, the keys are fetched again, so one that the issuer withdrew stops working. */
const KEYS_FRESH_MS = 5 * 60_000;
/** For how long known keys bridge an outage of the issuer. */
const KEYS_USABLE_MS = 60 * 60_000;
/** Tokens with unknown keys must not turn into a flood of requests to the issuer. */
const FETCH_PAUSE_MS = 5000;

/** The authorization server whose access tokens are accepted. */
export class Issuer {
  private keys: SigningKey[] = [];
  private fetchedAt = -Infinity;
  private triedAt = -Infinity;
  private isDown = false;
  private fetching: Promise<void> = Promise.resolve();

  constructor(
    readonly url: string,
    private readonly audiences: string[],
    private readonly now: () => number = Date.now,
  ) {}

  /** Gives a token's claims. Throws BadToken for a bad one, and a Failure when it cannot tell. */
  async verify(token: string): Promise<JsonObject> {
    const jwt = parseJwt(token);
    checkType(jwt);
    checkClaims(jwt.claims, { issuer: this.url, audiences: this.audiences, nowS: this.now() / 1000 });
    if (this.keysAge > KEYS_FRESH_MS) {
      const refreshed = this.refreshKeys();
      // During an outage, waiting would add the whole timeout to every request.
      if (!this.isDown) await refreshed;
    }
    const known = this.keys;
    if (this.hasSigned(jwt)) return jwt.claims;
    await this.refreshKeys();
    if (this.keys !== known && this.hasSigned(jwt)) return jwt.claims;
    if (this.keysAge <= KEYS_USABLE_MS) throw new BadToken({ kind: 'signature' });
    throw new Failure('ISSUER_UNREACHABLE', `The keys of ${this.url} cannot be fetched. Try again later.`);
  }

  /** Never rejects. */
  refreshKeys(): Promise<void> {
    if (this.now() - this.triedAt < FETCH_PAUSE_MS) return this.fetching;
    this.triedAt = this.now();
    this.fetching = fetchKeys(this.url).then(
      (keys) => {
        this.keys = keys;
        this.isDown = false;
        this.fetchedAt = this.now();
      },
      (error) => {
        this.isDown = true;
        log(`cannot fetch the keys of ${this.url}: ${errorMessage(error)}.`);
      },
    );
    return this.fetching;
  }

  private get keysAge(): number {
    return this.now() - this.fetchedAt;
  }

  private hasSigned(jwt: Jwt): boolean {
    return this.keysAge <= KEYS_USABLE_MS && this.keys.some((key) => isSignedBy(jwt, key));
  }
}
