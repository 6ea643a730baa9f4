"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.crossCompilers = crossCompilers;
exports.checkToolchain = checkToolchain;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const check_1 = require("../../system/check");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const zephyr_sdk_1 = require("../../system/zephyr-sdk");
const NAME = 'toolchain';
const INSTALL_SDK = 'Install the Zephyr SDK, as `bringup setup` does, or set ZEPHYR_TOOLCHAIN_VARIANT and its path. native_sim needs only the host gcc.';
function crossCompilers(env) {
    const sdk = (0, zephyr_sdk_1.findSdk)(env);
    const patterns = [
        env.CROSS_COMPILE && `${env.CROSS_COMPILE}gcc`,
        env.GNUARMEMB_TOOLCHAIN_PATH && (0, node_path_1.join)(env.GNUARMEMB_TOOLCHAIN_PATH, 'bin/arm-none-eabi-gcc'),
        ...['*', 'gnu/*'].map((folder) => sdk && (0, node_path_1.join)(sdk, folder, 'bin/*-gcc')),
    ];
    return patterns.flatMap((pattern) => pattern ? (0, glob_1.glob)('', pattern + (process.platform === 'win32' ? '.exe' : '')) : []);
}
function checkOtherVariant(variant, root) {
    const known = root ? (0, files_1.listFolder)((0, node_path_1.join)(root, 'cmake/toolchain')).map(({ name }) => name) : [];
    return known.length === 0 || known.includes(variant.replace(/\/.*/, ''))
        ? (0, check_1.passed)(NAME, `${variant}, which is not checked further.`)
        : (0, check_1.failed)(NAME, `Zephyr has no toolchain variant "${variant}".`, `Correct ZEPHYR_TOOLCHAIN_VARIANT. ${(0, nearest_1.suggest)(variant, known)}`);
}
async function checkToolchain(env, zephyrBase) {
    const variant = env.ZEPHYR_TOOLCHAIN_VARIANT || 'zephyr';
    const compiler = (variable, path) => {
        const value = env[variable];
        const fix = `Set ${variable} to where the ${variant} toolchain is installed.`;
        return value
            ? (0, check_1.checkProgram)({ name: NAME, program: path(value), fix, env })
            : (0, check_1.failed)(NAME, `${variable} is not set.`, fix);
    };
    if (variant === 'gnuarmemb')
        return compiler('GNUARMEMB_TOOLCHAIN_PATH', (dir) => (0, node_path_1.join)(dir, 'bin/arm-none-eabi-gcc'));
    if (variant === 'cross-compile' && env.CROSS_COMPILE && !(0, node_path_1.isAbsolute)(env.CROSS_COMPILE))
        return (0, check_1.failed)(NAME, 'CROSS_COMPILE has no folder.', 'Give a whole prefix, such as /usr/bin/arm-none-eabi-.');
    if (variant === 'cross-compile')
        return compiler('CROSS_COMPILE', (prefix) => `${prefix}gcc`);
    if (variant === 'host')
        return (0, check_1.checkProgram)({ name: NAME, program: 'gcc', fix: 'Install gcc.', env });
    if (!variant.startsWith('zephyr'))
        return checkOtherVariant(variant, env.TOOLCHAIN_ROOT ?? zephyrBase);
    const sdk = (0, zephyr_sdk_1.findSdk)(env);
    return sdk
        ? (0, check_1.passed)(NAME, `Zephyr SDK ${(0, files_1.readOrEmpty)((0, node_path_1.join)(sdk, 'sdk_version')).trim()}, ${sdk}`)
        : (0, check_1.failed)(NAME, 'No Zephyr SDK was found.', INSTALL_SDK);
}
