"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readFirmware = readFirmware;
exports.describeBuild = describeBuild;
exports.describeFile = describeFile;
const node_path_1 = require("node:path");
const digest_1 = require("../../system/digest");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const facts_1 = require("./facts");
const layout_1 = require("./layout");
function readFirmware(path) {
    const bytes = (0, files_1.readBytes)(path, limits_1.LIMITS.firmwareBytes);
    if (bytes)
        return bytes;
    throw new failure_1.Failure('FIRMWARE_NOT_FOUND', `${path} does not exist. Build it, or check firmware_path.`);
}
const imageFile = (path, elf, build_dir) => ({
    path,
    sha256: (0, digest_1.sha256)(readFirmware(path)),
    elf: elf === path ? undefined : elf,
    build_dir,
});
function fileForWest(imageDir, buildDir) {
    const { hex, bin, elf } = (0, facts_1.readRunners)(imageDir)?.files ?? {};
    const isPlain = (file) => file.replace(/\.\w+$/, '.elf') === elf;
    const path = [hex, bin].find((file) => file && !isPlain(file)) ?? elf;
    return path ? imageFile(path, elf, buildDir) : undefined;
}
function otherCores({ path, build_dir }) {
    if ((0, node_path_1.basename)(path) !== 'merged.hex')
        return [];
    return (0, layout_1.mergedFilesIn)((0, node_path_1.dirname)(path))
        .filter((other) => /^merged_[A-Z\d]+\.hex$/.test((0, node_path_1.basename)(other)))
        .map((other) => imageFile(other, undefined, build_dir));
}
function imagesToFlash(dir) {
    const [{ dir: imageDir, stem, main }] = (0, layout_1.imagesOf)(dir);
    const merged = ['zephyr/merged_domains.hex', 'merged.hex', 'zephyr/merged.hex']
        .map((name) => (0, node_path_1.join)(dir, name))
        .find(files_1.isFile);
    if (merged) {
        const file = imageFile(merged, main, dir);
        return { ...file, before: otherCores(file) };
    }
    if (!main)
        return undefined;
    const named = main.endsWith('.elf') ? fileForWest(imageDir, dir) : undefined;
    const file = named ?? imageFile([`${stem}.signed.hex`].find(files_1.isFile) ?? main, main, dir);
    const { flashOrder } = (0, layout_1.domainsOf)(dir);
    const at = flashOrder.indexOf(imageDir);
    const filesIn = (folders) => folders.flatMap((folder) => fileForWest(folder, dir) ?? []);
    return {
        ...file,
        before: filesIn(flashOrder.slice(0, Math.max(0, at))),
        after: filesIn(flashOrder.slice(at + 1)),
    };
}
function describeBuild(dir) {
    const images = imagesToFlash(dir);
    return images && { ...images, facts: (0, facts_1.readFacts)(dir) };
}
function describeFile(path, mayRead = () => true) {
    const isThere = (file) => (0, files_1.isFile)(file) && mayRead(file);
    const stem = path
        .slice(0, path.length - (0, node_path_1.extname)(path).length)
        .replace(/\.signed(\.confirmed|\.encrypted)*$/, '');
    const dir = [(0, node_path_1.dirname)(path), (0, node_path_1.dirname)((0, node_path_1.dirname)(path))].find((folder) => isThere((0, node_path_1.join)(folder, 'CMakeCache.txt')));
    const file = imageFile(path, [`${stem}.elf`].find(isThere), dir);
    const before = otherCores(file).filter((other) => mayRead(other.path));
    return { ...file, before, facts: dir ? (0, facts_1.readFacts)(dir) : undefined };
}
