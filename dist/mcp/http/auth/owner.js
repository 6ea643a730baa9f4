"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.chooseOwnerProof = void 0;
const node_crypto_1 = require("node:crypto");
const node_fs_1 = require("node:fs");
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const files_1 = require("../../../system/files");
const socket_owner_1 = require("../../../system/socket-owner");
const log_1 = require("../../log");
const token_file_1 = require("./token-file");
function proofBySystem() {
    const known = new WeakMap();
    return {
        by: 'system',
        holds(socket) {
            const isOwn = known.get(socket) ?? (0, socket_owner_1.isFromOwnUser)(socket);
            known.set(socket, isOwn);
            return isOwn;
        },
    };
}
function ownToken(path) {
    const isPrivate = process.platform === 'win32' || (((0, files_1.statOf)(path)?.mode ?? 0) & 0o077) === 0;
    const kept = isPrivate ? (0, files_1.readText)(path)?.trim() : undefined;
    if (kept && /^[\da-f]{64}$/.test(kept))
        return kept;
    const token = (0, node_crypto_1.randomBytes)(32).toString('hex');
    (0, node_fs_1.rmSync)(path, { force: true });
    (0, node_fs_1.writeFileSync)(path, `${token}\n`, { mode: 0o600, flag: 'wx' });
    return token;
}
function proofByToken() {
    const path = (0, node_path_1.join)((0, node_os_1.homedir)(), '.bringup-token');
    const digest = (0, token_file_1.hashToken)(ownToken(path));
    (0, log_1.log)(`this system cannot tell which user calls, so callers need the token in ${path}`);
    (0, log_1.log)('a client sends it as the header "Authorization: Bearer TOKEN", and the status page asks for it');
    return { by: 'token', holds: (token) => (0, node_crypto_1.timingSafeEqual)((0, token_file_1.hashToken)(token), digest) };
}
const chooseOwnerProof = async () => (await (0, socket_owner_1.tellsSocketOwners)()) ? proofBySystem() : proofByToken();
exports.chooseOwnerProof = chooseOwnerProof;
