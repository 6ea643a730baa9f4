"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.mergedFilesIn = exports.configuredFolders = exports.imageFolders = void 0;
exports.domainsOf = domainsOf;
exports.imagesOf = imagesOf;
exports.findArtifacts = findArtifacts;
const node_path_1 = require("node:path");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const yaml_file_1 = require("../../system/yaml-file");
const FORMATS = ['elf', 'exe', 'hex', 'bin', 'uf2', 'signed.hex', 'signed.bin', 'map'];
function domainsOf(dir) {
    const file = (0, yaml_file_1.readYamlFile)((0, node_path_1.join)(dir, 'domains.yaml'));
    const names = file
        .get('domains')
        .items()
        .map((domain) => domain.get('name').text());
    const main = file.get('default').text(names[0] ?? '');
    const order = file.get('flash_order').optional?.texts() ?? names;
    const folderOf = (name) => (0, node_path_1.join)(dir, name);
    return {
        folders: [folderOf(main), ...names.filter((name) => name !== main).map(folderOf)],
        flashOrder: order.map(folderOf),
        madeIn: file.get('build_dir').optional?.text(),
    };
}
const imageFolders = (dir) => domainsOf(dir).folders;
exports.imageFolders = imageFolders;
const configuredFolders = (dir) => [...new Set([dir, ...(0, exports.imageFolders)(dir)])];
exports.configuredFolders = configuredFolders;
function imageIn(dir, buildDir) {
    const elf = (0, cmake_cache_1.readCMakeCache)(dir).get('BYPRODUCT_KERNEL_ELF_NAME') ?? 'zephyr.elf';
    const stem = (0, node_path_1.join)(dir, 'zephyr', (0, node_path_1.basename)(elf, '.elf'));
    const name = dir === buildDir ? undefined : (0, node_path_1.basename)(dir);
    return { name, dir, stem, main: [`${stem}.exe`, `${stem}.elf`].find(files_1.isFile) };
}
function imagesOf(dir) {
    const [first, ...others] = (0, exports.imageFolders)(dir);
    return [imageIn(first, dir), ...others.map((other) => imageIn(other, dir))];
}
const mergedFilesIn = (folder) => (0, files_1.listFolder)(folder).flatMap(({ name }) => (/^merged.*\.hex$/.test(name) ? (0, node_path_1.join)(folder, name) : []));
exports.mergedFilesIn = mergedFilesIn;
function findArtifacts(dir) {
    const images = imagesOf(dir);
    const [first = [], ...others] = images.map(({ stem }) => FORMATS.map((format) => `${stem}.${format}`).filter(files_1.isFile));
    const merged = [dir, (0, node_path_1.join)(dir, 'zephyr')].flatMap(exports.mergedFilesIn);
    return { images, all: [...first, ...merged, ...others.flat()], main: images[0].main };
}
