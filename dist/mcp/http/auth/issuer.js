"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Issuer = void 0;
const jwt_1 = require("../../../formats/access/jwt");
const token_fault_1 = require("../../../formats/access/token-fault");
const failure_1 = require("../../../system/failure");
const log_1 = require("../../log");
const discovery_1 = require("./discovery");
const KEYS_FRESH_MS = 5 * 60_000;
const KEYS_USABLE_MS = 60 * 60_000;
const FETCH_PAUSE_MS = 5000;
class Issuer {
    url;
    audiences;
    now;
    keys = [];
    fetchedAt = -Infinity;
    triedAt = -Infinity;
    isDown = false;
    fetching = Promise.resolve();
    constructor(url, audiences, now = Date.now) {
        this.url = url;
        this.audiences = audiences;
        this.now = now;
    }
    async verify(token) {
        const jwt = (0, jwt_1.parseJwt)(token);
        (0, jwt_1.checkType)(jwt);
        (0, jwt_1.checkClaims)(jwt.claims, { issuer: this.url, audiences: this.audiences, nowS: this.now() / 1000 });
        if (this.keysAge > KEYS_FRESH_MS) {
            const refreshed = this.refreshKeys();
            if (!this.isDown)
                await refreshed;
        }
        const known = this.keys;
        if (this.hasSigned(jwt))
            return jwt.claims;
        await this.refreshKeys();
        if (this.keys !== known && this.hasSigned(jwt))
            return jwt.claims;
        if (this.keysAge <= KEYS_USABLE_MS)
            throw new token_fault_1.BadToken({ kind: 'signature' });
        throw new failure_1.Failure('ISSUER_UNREACHABLE', `The keys of ${this.url} cannot be fetched. Try again later.`);
    }
    refreshKeys() {
        if (this.now() - this.triedAt < FETCH_PAUSE_MS)
            return this.fetching;
        this.triedAt = this.now();
        this.fetching = (0, discovery_1.fetchKeys)(this.url).then((keys) => {
            this.keys = keys;
            this.isDown = false;
            this.fetchedAt = this.now();
        }, (error) => {
            this.isDown = true;
            (0, log_1.log)(`cannot fetch the keys of ${this.url}: ${(0, failure_1.errorMessage)(error)}.`);
        });
        return this.fetching;
    }
    get keysAge() {
        return this.now() - this.fetchedAt;
    }
    hasSigned(jwt) {
        return this.keysAge <= KEYS_USABLE_MS && this.keys.some((key) => (0, jwt_1.isSignedBy)(jwt, key));
    }
}
exports.Issuer = Issuer;
