"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isReplaced = exports.firmwareAt = void 0;
exports.refuseImage = refuseImage;
exports.parseImage = parseImage;
exports.withoutPadding = withoutPadding;
exports.withElf = withElf;
exports.checkNotForSlot = checkNotForSlot;
exports.placedSegments = placedSegments;
exports.checkMachine = checkMachine;
const format_error_1 = require("../../formats/format-error");
const elf_1 = require("../../formats/images/elf");
const intel_hex_1 = require("../../formats/images/intel-hex");
const mcuboot_1 = require("../../formats/images/mcuboot");
const segments_1 = require("../../formats/images/segments");
const describe_1 = require("../../jobs/built/describe");
const digest_1 = require("../../system/digest");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const user_path_1 = require("../../tool/user-path");
const firmwareAt = (context, given) => (0, describe_1.describeFile)((0, user_path_1.resolveUserPath)(context, given), (file) => (0, user_path_1.mayReach)(context, file));
exports.firmwareAt = firmwareAt;
const isReplaced = ({ path, sha256: wanted }) => (0, files_1.isFile)(path) && (0, digest_1.sha256)((0, describe_1.readFirmware)(path)) !== wanted;
exports.isReplaced = isReplaced;
function refuseImage(path, why, advice = 'Build it again for this station') {
    return new failure_1.Failure('IMAGE_INVALID', `${path} ${why}, so nothing was flashed. ${advice}.`);
}
function formatOf(path, bytes, isProgram) {
    if ((0, elf_1.isElf)(bytes))
        return 'elf';
    if (isProgram)
        return 'program';
    if (/\.bin$/i.test(path))
        return 'bin';
    if (/\.i?hex$/i.test(path) || /^:[0-9a-f]{10}/i.test(bytes.toString('latin1', 0, 11)))
        return 'hex';
    throw refuseImage(path, 'is no ELF or Intel HEX file', 'Build it again; a raw image needs the ending .bin');
}
function parseImage(file, bytes, isProgram) {
    const { path, address } = file;
    const format = formatOf(path, bytes, isProgram);
    if (address !== undefined && format !== 'bin')
        throw refuseImage(path, 'is no .bin file and has addresses of its own', 'Leave address out');
    try {
        const elf = format === 'elf' ? (0, elf_1.parseElf)(bytes) : undefined;
        let segments = [{ address: address ?? 0, data: bytes }];
        if (format === 'hex')
            segments = (0, intel_hex_1.parseIntelHex)(bytes);
        else if (elf && !isProgram) {
            if (elf.type === 'other')
                throw refuseImage(path, `is an unlinked ${elf.machine} file`);
            segments = (0, segments_1.loadableSegments)(elf, bytes.length);
        }
        if (!segments[0]?.data.length)
            throw refuseImage(path, 'holds no data');
        if (elf?.bits !== 64 && segments.some((segment) => (0, segments_1.endOf)(segment) > 2 ** 32))
            throw refuseImage(path, 'would end past 4 GiB', 'Check its address');
        return { ...file, format, bytes, segments, elf, isPlaced: format !== 'bin' || address !== undefined };
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
        throw refuseImage(path, `is damaged (${error.line ? `line ${error.line}: ` : ''}${error.message})`);
    }
}
function addressFromElf({ bytes }, segments) {
    const [first, ...others] = segments.map(withoutPadding);
    const offset = first ? bytes.indexOf(first.data) : -1;
    if (!first || offset < 0 || offset > first.address)
        return undefined;
    const start = first.address - offset;
    const isThere = ({ address, data }) => bytes.subarray(address - start, address - start + data.length).equals(data);
    return others.every(isThere) ? start : undefined;
}
function withoutPadding({ address, data }) {
    const zeros = Math.max(0, data.findIndex(Boolean));
    return { address: address + zeros, data: data.subarray(zeros) };
}
function withElf(image, elfBytes) {
    try {
        const elf = (0, elf_1.parseElf)(elfBytes);
        const [code] = elf.sections
            .filter(({ executable, data }) => executable && data.length > 0)
            .sort((a, b) => b.size - a.size);
        const telling = code && withoutPadding(code).data;
        if (!telling || !image.segments.some(({ data }) => data.includes(telling)))
            return image;
        const isLinkedInPlace = !image.isPlaced && !(0, mcuboot_1.mcubootHeaderOf)(image.bytes)?.loadsToRam;
        const address = isLinkedInPlace
            ? addressFromElf(image, (0, segments_1.loadableSegments)(elf, elfBytes.length))
            : undefined;
        if (address === undefined)
            return { ...image, elf };
        return { ...image, elf, address, isPlaced: true, segments: [{ address, data: image.bytes }] };
    }
    catch (error) {
        if (error instanceof format_error_1.FormatError)
            return image;
        throw error;
    }
}
function checkNotForSlot({ path, bytes, isPlaced }) {
    if (isPlaced || !(0, mcuboot_1.mcubootHeaderOf)(bytes))
        return;
    throw refuseImage(path, 'is signed for MCUboot, and does not say where its slot is', 'Pass address, or keep its ELF beside it');
}
function placedSegments(image, flashStart) {
    if (image.isPlaced)
        return image.segments;
    checkNotForSlot(image);
    if (flashStart !== undefined)
        return [{ address: flashStart, data: image.bytes }];
    throw refuseImage(image.path, 'does not say where it goes, nor does the GDB server', 'Pass address');
}
function checkMachine({ elf, path }, wanted) {
    if (!wanted && elf && (0, elf_1.loaderOf)(elf) !== undefined)
        throw refuseImage(path, `is built for ${elf.machine} and an operating system`);
    const runs = [wanted, { aarch64: 'arm', x86_64: 'x86' }[wanted ?? '']];
    if (elf && wanted && !runs.includes(elf.machine))
        throw refuseImage(path, `is built for ${elf.machine}, and the target is ${wanted}`);
}
