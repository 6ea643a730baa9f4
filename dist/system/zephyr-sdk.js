"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.findSdk = findSdk;
exports.findInSdk = findInSdk;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const files_1 = require("./files");
const glob_1 = require("./glob");
const programs_1 = require("./programs");
function findSdk(env) {
    const home = (0, node_os_1.homedir)();
    const registry = (0, node_path_1.join)(home, '.cmake/packages/Zephyr-sdk');
    const registered = (0, files_1.listFolder)(registry).map(({ name }) => (0, node_path_1.dirname)((0, files_1.readOrEmpty)((0, node_path_1.join)(registry, name)).trim()));
    const named = env.ZEPHYR_SDK_INSTALL_DIR;
    const parents = named
        ? [named]
        : [
            '/usr',
            '/usr/local',
            '/opt',
            home,
            ...['.local', '.local/opt', 'bin'].map((name) => (0, node_path_1.join)(home, name)),
        ];
    const unpacked = parents.flatMap((parent) => (0, files_1.listFolder)(parent).map(({ name }) => (0, node_path_1.join)(parent, name)));
    const candidates = [
        ...(named ? [named] : registered),
        ...unpacked.filter((dir) => (0, node_path_1.basename)(dir).startsWith('zephyr-sdk')),
    ];
    return candidates.findLast((dir) => (0, files_1.isFile)((0, node_path_1.join)(dir, 'sdk_version')));
}
const HOST_TOOLS = [
    'sysroots/*/usr/bin',
    'hosttools/sysroots/*/usr/bin',
    'hosttools/usr/bin',
    'hosttools/qemu',
    'hosttools/openocd/bin',
];
function findInSdk(program, env) {
    const sdk = findSdk(env);
    return (sdk &&
        (0, programs_1.findProgram)(program, HOST_TOOLS.flatMap((pattern) => (0, glob_1.globEntries)(sdk, pattern))));
}
