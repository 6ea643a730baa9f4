"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ImageSizes = exports.measure = exports.regionsOf = exports.readElfBytes = void 0;
exports.rememberSizes = rememberSizes;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const format_error_1 = require("../../formats/format-error");
const elf_1 = require("../../formats/images/elf");
const linker_map_1 = require("../../formats/images/linker-map");
const memory_use_1 = require("../../formats/images/memory-use");
const layout_1 = require("../../jobs/built/layout");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const limits_1 = require("../../system/limits");
const records_1 = require("../../system/records");
function contentOf({ sections }) {
    const loaded = sections.filter(({ allocated, name }) => allocated && !name.startsWith('.note'));
    return (0, digest_1.sha256)(Buffer.concat(loaded.flatMap(({ size, data }) => [Buffer.from(`${size}:`), data])));
}
const readElfBytes = (file) => (0, files_1.readBytes)(file, limits_1.LIMITS.firmwareBytes) ?? Buffer.alloc(0);
exports.readElfBytes = readElfBytes;
const regionsOf = ({ stem }) => (0, linker_map_1.parseRegions)((0, files_1.readOrEmpty)(`${stem}.map`));
exports.regionsOf = regionsOf;
const measure = (elf, regions) => ({
    content: contentOf(elf),
    memory: (0, memory_use_1.regionUse)(elf, regions),
    symbols: (0, memory_use_1.symbolSizes)(elf, regions),
});
exports.measure = measure;
class ImageSizes {
    current;
    previous;
    stem;
    bytes;
    stored;
    constructor(project, buildDir, image) {
        const isDefault = image.name === undefined || image.dir === (0, layout_1.imagesOf)(buildDir)[0].dir;
        this.stem = (0, node_path_1.join)(project.stateDir, 'sizes', (0, digest_1.digest)(isDefault ? buildDir : image.dir));
        this.bytes = (0, exports.readElfBytes)(image.main ?? '');
        const elf = (0, elf_1.parseElf)(this.bytes);
        this.stored = (0, records_1.readCache)(`${this.stem}.json`, ({ current }) => Array.isArray(current?.symbols));
        const known = this.stored?.current.content === contentOf(elf) ? this.stored : undefined;
        this.current = known?.current ?? (0, exports.measure)(elf, (0, exports.regionsOf)(image));
        this.previous = known ? known.previous : this.stored?.current;
    }
    copyOf({ content }) {
        return `${this.stem}-${content.slice(0, 16)}.elf`;
    }
    remember() {
        const { current, previous, stored } = this;
        if (current === stored?.current)
            return;
        if (stored?.previous)
            (0, node_fs_1.rmSync)(this.copyOf(stored.previous), { force: true });
        (0, files_1.writeAtomically)(this.copyOf(current), this.bytes, { durable: false });
        (0, records_1.writeRecord)(`${this.stem}.json`, { current, previous }, { durable: false });
    }
}
exports.ImageSizes = ImageSizes;
function rememberSizes(project, buildDir, image) {
    if (!image.main)
        return [];
    try {
        const sizes = new ImageSizes(project, buildDir, image);
        sizes.remember();
        return sizes.current.memory;
    }
    catch (error) {
        if (error instanceof format_error_1.FormatError)
            return [];
        throw error;
    }
}
