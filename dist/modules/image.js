"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.soleImage = soleImage;
const node_path_1 = require("node:path");
const elf_1 = require("../formats/elf");
const files_1 = require("../system/files");
const ET_EXEC = 2;
const ET_DYN = 3;
function isProgram(file) {
    const header = (0, files_1.readRange)(file, 0, 18);
    if (header.length < 18 || !(0, elf_1.isElf)(header))
        return false;
    const type = header[5] === 1 ? header.readUInt16LE(16) : header.readUInt16BE(16);
    return type === ET_EXEC || (type === ET_DYN && !/\.(so(\.\d+)*|node)$/.test(file));
}
function soleImage(artifacts) {
    const files = artifacts.filter((artifact) => (0, node_path_1.isAbsolute)(artifact));
    const endingIn = (extension) => files.filter((file) => file.endsWith(extension));
    const best = [files.filter(isProgram), endingIn('.hex'), endingIn('.bin')].find((found) => found.length > 0);
    return best?.length === 1 ? best[0] : undefined;
}
