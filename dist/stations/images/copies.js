"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.symbolsOf = exports.copyPath = void 0;
exports.stageFirmware = stageFirmware;
exports.recordOf = recordOf;
exports.removeOtherCopies = removeOtherCopies;
exports.lastFirmware = lastFirmware;
exports.lastSymbols = lastSymbols;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const describe_1 = require("../../jobs/built/describe");
const digest_1 = require("../../system/digest");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const station_1 = require("../station");
const symbols_1 = require("../target/symbols");
const target_record_1 = require("../target-record");
const image_1 = require("./image");
const copyPath = (station, { path, sha256 }) => (0, station_1.stationPath)(station, 'image', sha256 + (/^\.\w{1,8}$/.exec((0, node_path_1.extname)(path))?.[0] ?? ''));
exports.copyPath = copyPath;
const symbolsPath = (station, { sha256 }) => (0, station_1.stationPath)(station, 'image', `${sha256}-symbols.elf`);
const symbolsOf = (station, image) => image.elf &&
    new symbols_1.Symbols((image.format === 'elf' ? exports.copyPath : symbolsPath)(station, image), image.elf, image);
exports.symbolsOf = symbolsOf;
const readIfThere = (path) => path && (0, files_1.isFile)(path) ? (0, files_1.readBytes)(path, limits_1.LIMITS.firmwareBytes) : undefined;
function stageImage(station, file, isProgram) {
    const { path, address, build_dir, facts } = file;
    const bytes = (0, describe_1.readFirmware)(path);
    if ((0, digest_1.sha256)(bytes) !== file.sha256)
        throw new failure_1.Failure('IMAGE_REPLACED', `${path} has been replaced meanwhile. Build again, then flash.`);
    const bare = (0, image_1.parseImage)({ path, sha256: file.sha256, address, build_dir, facts }, bytes, isProgram);
    const elfBytes = bare.elf ? undefined : readIfThere(file.elf);
    const image = elfBytes ? (0, image_1.withElf)(bare, elfBytes) : bare;
    (0, files_1.writeAtomically)((0, exports.copyPath)(station, image), bytes, { durable: false });
    if (isProgram)
        (0, node_fs_1.chmodSync)((0, exports.copyPath)(station, image), 0o755);
    if (elfBytes && image.elf)
        (0, files_1.writeAtomically)(symbolsPath(station, image), elfBytes, { durable: false });
    return image;
}
function stageFirmware(station, file, isProgram) {
    const stage = (other) => stageImage(station, other, isProgram);
    const main = stage(file);
    return { main, images: [...(file.before ?? []).map(stage), main, ...(file.after ?? []).map(stage)] };
}
function recordOf({ main, images }) {
    const stored = ({ path, sha256, address, build_dir, facts }) => ({
        path,
        sha256,
        address,
        build_dir,
        facts,
    });
    return { image: stored(main), images: images.length > 1 ? images.map(stored) : undefined };
}
function removeOtherCopies(station) {
    const { image, images = image ? [image] : [] } = (0, target_record_1.readTargetRecord)(station);
    for (const { name } of (0, files_1.listFolder)((0, station_1.stationPath)(station, 'image'))) {
        if (!images.some((kept) => name.startsWith(kept.sha256)))
            (0, node_fs_1.rmSync)((0, station_1.stationPath)(station, 'image', name), { force: true });
    }
}
function readCopy(station, file, isProgram) {
    const bytes = readIfThere((0, exports.copyPath)(station, file));
    if (!bytes || (0, digest_1.sha256)(bytes) !== file.sha256)
        throw new failure_1.Failure('STATE_DAMAGED', `${(0, exports.copyPath)(station, file)} is damaged or gone. Flash the image again.`);
    const image = (0, image_1.parseImage)(file, bytes, isProgram);
    const elfBytes = readIfThere(symbolsPath(station, file));
    return elfBytes ? (0, image_1.withElf)(image, elfBytes) : image;
}
function lastFirmware(station, isProgram) {
    const { image, images } = (0, target_record_1.readTargetRecord)(station);
    if (!image)
        return undefined;
    const main = readCopy(station, image, isProgram);
    const read = (other) => other.sha256 === image.sha256 ? main : readCopy(station, other, isProgram);
    return { main, images: images?.map(read) ?? [main] };
}
function lastSymbols(station) {
    const main = lastFirmware(station, false)?.main;
    return main && (0, exports.symbolsOf)(station, main);
}
