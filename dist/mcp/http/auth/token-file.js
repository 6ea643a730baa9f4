"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.TokenFile = exports.hashToken = void 0;
const node_crypto_1 = require("node:crypto");
const node_fs_1 = require("node:fs");
const token_list_1 = require("../../../formats/access/token-list");
const failure_1 = require("../../../system/failure");
const files_1 = require("../../../system/files");
const log_1 = require("../../log");
const file_watch_1 = require("../file-watch");
const SETTLE_MS = 1000;
const SOUND_TOKEN_LENGTH = 16;
const hashToken = (token) => (0, node_crypto_1.createHash)('sha256').update(token).digest();
exports.hashToken = hashToken;
function makePrivate(path) {
    const mode = (0, files_1.statOf)(path)?.mode ?? 0;
    if (process.platform === 'win32' || (mode & 0o006) === 0)
        return;
    try {
        (0, node_fs_1.chmodSync)(path, mode & 0o700);
    }
    catch {
        throw new failure_1.Failure('TOKEN_FILE_INVALID', `Every user of this machine has access to ${path}. Run: chmod o= ${path}`);
    }
    (0, log_1.log)(`every user of this machine had access to ${path}, so it was made private. If there are others, replace its tokens.`);
}
class TokenFile {
    path;
    isExposed;
    entries = [];
    changedAt = 0;
    hasChanged;
    constructor(path, isExposed) {
        this.path = path;
        this.isExposed = isExposed;
        this.hasChanged = (0, file_watch_1.watchFiles)(path);
        const [mistake] = this.load();
        if (mistake)
            throw new failure_1.Failure('TOKEN_FILE_INVALID', mistake);
    }
    find(token) {
        this.refresh();
        const digest = (0, exports.hashToken)(token);
        return this.entries.filter((entry) => (0, node_crypto_1.timingSafeEqual)(entry.digest, digest))[0]?.caller;
    }
    settledNames() {
        this.refresh();
        if (performance.now() - this.changedAt < SETTLE_MS)
            return undefined;
        return new Set(this.entries.map(({ caller }) => caller.name));
    }
    refresh() {
        if (!this.hasChanged())
            return;
        this.changedAt = performance.now();
        for (const mistake of this.load())
            (0, log_1.log)(mistake);
    }
    load() {
        this.entries = [];
        try {
            const text = (0, files_1.readText)(this.path);
            if (text === undefined)
                return [`${this.path} does not exist. Check --token-file.`];
            makePrivate(this.path);
            const { tokens, mistakes } = (0, token_list_1.parseTokenList)(text);
            const sound = tokens.filter(({ token }) => token.length >= SOUND_TOKEN_LENGTH);
            this.entries = (this.isExposed ? sound : tokens).map(({ name, role, token }) => ({
                caller: { name, role, remote: true },
                digest: (0, exports.hashToken)(token),
            }));
            if (tokens.length + mistakes.length === 0)
                return [`${this.path} holds no token. Add a line: NAME ROLE TOKEN`];
            const faults = mistakes.map(({ line, message }) => `${this.path}:${line}: ${message}.`);
            if (sound.length === tokens.length)
                return faults;
            const tooShort = `${this.path} has a token that is short enough to guess. Make one with: openssl rand -hex 32`;
            if (this.isExposed)
                return [...faults, tooShort];
            (0, log_1.log)(tooShort);
            return faults;
        }
        catch (error) {
            return [(0, failure_1.toFailure)(error).message];
        }
    }
}
exports.TokenFile = TokenFile;
