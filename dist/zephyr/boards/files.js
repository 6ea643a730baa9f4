"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.BoardFiles = exports.boardEntries = void 0;
exports.splitTarget = splitTarget;
exports.revisionsOf = revisionsOf;
exports.respeltTarget = respeltTarget;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const yaml_file_1 = require("../../system/yaml-file");
function splitTarget(target) {
    const [, name = '', qualifiers = ''] = /^([^@/]*)[^/]*(.*)$/.exec(target) ?? [];
    return { name, qualifiers };
}
const boardEntries = (file) => [file.get('board'), ...file.get('boards').items()];
exports.boardEntries = boardEntries;
function revisionsOf(board, file) {
    if ((0, node_path_1.basename)(file) !== 'board.yml' || !(0, files_1.isFile)(file))
        return undefined;
    return (0, yaml_file_1.readYamlIfSound)(file, (content) => (0, exports.boardEntries)(content)
        .filter((entry) => entry.get('name').text('') === board)
        .flatMap((entry) => entry.get('revision').get('revisions').items())
        .map((revision) => revision.get('name').text()));
}
function respeltTarget(wanted, targets) {
    const flat = (target) => target.toLowerCase().replace(/[^a-z\d]/g, '_');
    const withoutSoc = (target) => target.replace(/\/[^/]*(?=\/)/, '');
    return targets.find((target) => [target, withoutSoc(target)].some((each) => flat(each) === flat(wanted)));
}
class BoardFiles {
    read = [];
    targetsOf(board, dir, qualifiers) {
        if (!(0, files_1.isFile)((0, node_path_1.join)(dir, 'board.yml')))
            return [this.olderModel(board, dir)];
        const vendor = this.consult((0, node_path_1.join)(dir, 'board.yml'), (file) => (0, exports.boardEntries)(file)
            .find((entry) => entry.get('name').text('') === board)
            ?.get('vendor')
            .optional?.text());
        const archs = this.archsIn(dir);
        const socs = new Set(qualifiers.map((qualifier) => qualifier.split('/')[0]));
        return (qualifiers.length > 0 ? qualifiers : ['']).map((qualifier) => {
            const name = qualifier ? `${board}/${qualifier}` : board;
            const shorthand = socs.size === 1 ? `${board}${qualifier.replace(/^[^/]*/, '').replace(/^\//, '//')}` : name;
            return {
                name,
                arch: archs.get(name) ?? archs.get(shorthand) ?? archs.get('*') ?? null,
                vendor: vendor ?? null,
            };
        });
    }
    olderModel(name, dir) {
        const dts = (0, node_path_1.join)(dir, `${name}.dts`);
        const vendor = /compatible\s*=\s*"([\w-]+),/.exec((0, files_1.readOrEmpty)(dts))?.[1];
        if (vendor)
            this.read.push(dts);
        const described = vendor ?? this.consult((0, node_path_1.join)(dir, `${name}.yaml`), (file) => file.get('vendor').optional?.text());
        return { name, arch: (0, node_path_1.basename)((0, node_path_1.dirname)(dir)), vendor: described ?? null };
    }
    archsIn(dir) {
        const archs = new Map();
        const add = (target, setting) => {
            const arch = setting.get('arch').optional?.text();
            if (arch)
                archs.set(target.replace(/@[^/]*/, ''), arch);
        };
        for (const { name } of (0, files_1.listFolder)(dir).filter((entry) => entry.name.endsWith('.yaml'))) {
            this.consult((0, node_path_1.join)(dir, name), (file) => {
                add(file.get('identifier').text(name === 'twister.yaml' ? '*' : ''), file);
                for (const [target, variant] of file.get('variants').entries())
                    add(target, variant);
            });
        }
        return archs;
    }
    consult(file, read) {
        this.read.push(file);
        return (0, yaml_file_1.readYamlIfSound)(file, read);
    }
}
exports.BoardFiles = BoardFiles;
