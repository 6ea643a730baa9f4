"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.memoryOf = exports.looksWrittenByHand = exports.looksMade = exports.isBinary = exports.isIntermediate = void 0;
exports.readOutputs = readOutputs;
exports.recordOutputs = recordOutputs;
const node_path_1 = require("node:path");
const file_names_1 = require("../../formats/build-tools/file-names");
const elf_1 = require("../../formats/images/elf");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const records_1 = require("../../system/records");
const hashes_1 = require("./hashes");
const source_files_1 = require("./source-files");
const SOURCE_NAME = /\.([ch](c|h|pp|xx)?|s|asm|inc|lds?|rs|go|py|tsx?|mk|cmake|dtsi?|overlay|proto)$|(^|\/)((GNU)?makefile|CMakeLists\.txt)$/i;
const INTERMEDIATE = /\.(o|obj|lo|d|dep|su|lst|gch|gcno|pyc|stamp|tsbuildinfo)$/;
const MADE_BY_TOOLS = /\.(elf|map|lss|hex|ihex|srec|s19|uf2|d\.ts)$/;
const OUTPUT_FOLDER = /^(build|dist|out)\//;
const ANY_CONTENT = '*';
const isIntermediate = (file) => INTERMEDIATE.test(file);
exports.isIntermediate = isIntermediate;
const isBinary = (file) => startOf(file).includes(0) || file.endsWith('.bin');
exports.isBinary = isBinary;
const startOf = (file) => (0, file_names_1.encodeName)(file) === file ? (0, files_1.readRange)(file, 0, 1024) : Buffer.of();
const looksMade = (dir, path) => OUTPUT_FOLDER.test(path) ||
    (0, exports.isIntermediate)(path) ||
    MADE_BY_TOOLS.test(path) ||
    (0, elf_1.isElf)(startOf((0, node_path_1.join)(dir, path)));
exports.looksMade = looksMade;
const looksWrittenByHand = (dir, path) => SOURCE_NAME.test(path) && !(0, exports.looksMade)(dir, path);
exports.looksWrittenByHand = looksWrittenByHand;
const memoryOf = (project, kind, dir, target = '') => (0, node_path_1.join)(project.stateDir, kind, (0, digest_1.digest)(`${(0, node_path_1.relative)((0, node_path_1.dirname)(project.stateDir), dir)}\0${target}`));
exports.memoryOf = memoryOf;
class WrittenFiles extends Map {
    explains(path, hash) {
        return this.has(path) && (hash === undefined || [ANY_CONTENT, hash].includes(this.get(path) ?? ''));
    }
}
function readOutputs(project, dir) {
    const ofRelease1 = (0, node_path_1.join)(project.stateDir, 'outputs', (0, digest_1.digest)(dir));
    const read = (stem) => (0, hashes_1.readFileRecord)(`${stem}.json`);
    return new WrittenFiles(Object.entries((read((0, exports.memoryOf)(project, 'outputs', dir)) ?? read(ofRelease1))?.files ?? {}));
}
const withoutExtension = (path) => path.slice(0, path.length - (0, node_path_1.extname)(path).length);
const kindOf = (path) => `${node_path_1.posix.dirname(path)}/*${(0, node_path_1.extname)(path)}`;
async function recordOutputs(project, dir, before, named) {
    const pathsOf = (files) => new Set(files.map((file) => (0, node_path_1.relative)(dir, file).replaceAll(node_path_1.sep, '/')));
    const [made, read] = [pathsOf(named.made), pathsOf(named.read)];
    const outputs = readOutputs(project, dir);
    const after = await (0, source_files_1.hashSources)(dir, before);
    const sourceKinds = new Set([...before.keys()].filter((path) => (0, node_path_1.extname)(path) && !outputs.has(path)).map(kindOf));
    const madeStems = new Set([...made].map(withoutExtension));
    const isWrittenByBuild = (path) => {
        if (read.has(path) || (0, exports.looksWrittenByHand)(dir, path))
            return false;
        if (outputs.has(path) || (0, exports.looksMade)(dir, path))
            return true;
        const isData = (0, exports.isBinary)((0, node_path_1.join)(dir, path));
        if (before.has(path))
            return isData && madeStems.has(withoutExtension(path));
        return isData || !sourceKinds.has(kindOf(path));
    };
    for (const [path, [hash]] of after) {
        const isChanged = before.get(path)?.[0] !== hash;
        if (made.has(path) || (isChanged && isWrittenByBuild(path)))
            outputs.set(path, hash);
        else if (!outputs.has(path))
            continue;
        else if (read.has(path) || (outputs.get(path) !== hash && !(0, exports.isBinary)((0, node_path_1.join)(dir, path))))
            outputs.delete(path);
        else if (outputs.get(path) === ANY_CONTENT)
            outputs.set(path, hash);
    }
    (0, records_1.writeRecord)(`${(0, exports.memoryOf)(project, 'outputs', dir)}.json`, { files: Object.fromEntries(outputs) });
}
