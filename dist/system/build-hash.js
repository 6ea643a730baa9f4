"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.currentBuildHash = currentBuildHash;
const node_path_1 = require("node:path");
const failure_1 = require("./failure");
const files_1 = require("./files");
const identity_1 = require("./identity");
function currentBuildHash() {
    if ((0, files_1.readText)((0, node_path_1.join)(__dirname, '../build-hash'))?.trim() === identity_1.BUILD_HASH)
        return identity_1.BUILD_HASH;
    throw new failure_1.Failure('RESTART_NEEDED', 'bringup was updated or removed after this process started. Restart the server, or run the command again.');
}
