"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SHIELDS = exports.headingOf = exports.BOARDS = exports.boardFolders = void 0;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const yaml_file_1 = require("../../system/yaml-file");
const files_2 = require("../boards/files");
const boardFolders = (root, reading) => reading.find((0, node_path_1.join)(root, 'boards'), /^(board\.yml|Kconfig\.board)$/, { outermost: true }).map(node_path_1.dirname);
exports.boardFolders = boardFolders;
const textOf = (setting, key) => setting.get(key).text('');
function boardsIn(dir, reading) {
    const isOldModel = !(0, files_1.isFile)((0, node_path_1.join)(dir, 'board.yml'));
    const files = isOldModel ? reading.glob((0, node_path_1.join)(dir, '*.yaml')) : [(0, node_path_1.join)(dir, 'board.yml')];
    const describe = (board) => {
        const name = textOf(board, isOldModel ? 'identifier' : 'name');
        if (name === '' || name.includes('@'))
            return [];
        const socs = board.get('socs').items();
        const facts = [textOf(board, 'vendor'), textOf(board, 'arch'), ...socs.map((soc) => textOf(soc, 'name'))];
        const summary = [textOf(board, isOldModel ? 'name' : 'full_name'), ...facts].filter(Boolean).join(', ');
        return { name, summary, source: { dir, file: board.file, line: board.line, summary } };
    };
    return files.flatMap((file) => (0, yaml_file_1.readYamlIfSound)(reading.watch(file), (content) => (isOldModel ? [content] : (0, files_2.boardEntries)(content)).flatMap(describe)) ?? []);
}
exports.BOARDS = {
    kind: 'board',
    entriesIn: (roots, reading) => roots
        .flatMap(({ boardRoot }) => (boardRoot ? (0, exports.boardFolders)(boardRoot, reading) : []))
        .flatMap((dir) => boardsIn(dir, reading)),
};
const headingOf = (page) => /^(\S.*)\r?\n[#=*]{3,}\s*$/m.exec(page)?.[1];
exports.headingOf = headingOf;
function shieldsIn(dir, reading) {
    const described = (0, yaml_file_1.readYamlIfSound)(reading.watch((0, node_path_1.join)(dir, 'shield.yml')), (content) => [content.get('shield'), ...content.get('shields').items()].map((shield) => ({
        name: textOf(shield, 'name'),
        title: textOf(shield, 'full_name'),
        features: shield.get('supported_features').texts(),
    }))) ?? [];
    return reading.glob((0, node_path_1.join)(dir, '*.overlay')).map((file) => {
        const name = (0, node_path_1.basename)(file, '.overlay');
        const { title, features = [] } = described.find((shield) => shield.name === name) ?? {};
        const summary = title || ((0, exports.headingOf)(reading.text((0, node_path_1.join)(dir, 'doc/index.rst'))) ?? '');
        const keywords = [...features, ...(reading.text(file).match(/(?<=compatible = ).*/g) ?? [])].join(' ');
        return { name, summary, keywords, source: { dir, file, line: 1, summary } };
    });
}
exports.SHIELDS = {
    kind: 'shield',
    entriesIn: (roots, reading) => roots
        .flatMap(({ boardRoot }) => boardRoot ? reading.glob((0, node_path_1.join)(boardRoot, 'boards/shields/*/Kconfig.shield')) : [])
        .flatMap((file) => shieldsIn((0, node_path_1.dirname)(file), reading)),
};
