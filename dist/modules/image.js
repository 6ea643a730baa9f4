"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isNeverBuilt = void 0;
exports.isMachineCode = isMachineCode;
exports.soleImage = soleImage;
const node_path_1 = require("node:path");
const elf_1 = require("../formats/images/elf");
const files_1 = require("../system/files");
const CODE_NAME = /\.(o|obj|i?hex|ihx|bin|uf2|srec|s19|img|dfu|exe|dll|lib)$/i;
const CODE_STARTS = ['7f454c46', '213c6172', 'cffaedfe', '0061736d'];
const PLAIN_TEXT_NAME = /\.([ch]|cpp|hpp|d|md|txt|json|ya?ml|py|js|ts|rs)$/;
const NEVER_BUILT = /\.(md|rst|adoc)$|[\\/](README|LICENSE|COPYING|CHANGELOG|\.git\w+)[^\\/]*$|[\\/]scenarios[\\/].*\.ya?ml$/i;
const isNeverBuilt = (file) => NEVER_BUILT.test(file);
exports.isNeverBuilt = isNeverBuilt;
function isMachineCode(file) {
    if (CODE_NAME.test(file))
        return true;
    return (!PLAIN_TEXT_NAME.test(file) && (0, files_1.isFile)(file) && CODE_STARTS.includes((0, files_1.readRange)(file, 0, 4).toString('hex')));
}
function isProgram(file) {
    const type = (0, elf_1.identifyElf)((0, files_1.readRange)(file, 0, elf_1.IDENTITY_BYTES))?.type;
    return type === 'executable' || (type === 'shared' && !/\.(so(\.\d+)*|node)$/.test(file));
}
function soleImage(artifacts) {
    const files = artifacts.filter((artifact) => (0, node_path_1.isAbsolute)(artifact));
    const endingIn = (extension) => files.filter((file) => file.endsWith(extension));
    const best = [files.filter(isProgram), endingIn('.hex'), endingIn('.bin')].find((found) => found.length > 0);
    return best?.length === 1 ? best[0] : undefined;
}
