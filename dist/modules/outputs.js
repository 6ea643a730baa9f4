"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.OutputWatch = exports.memoryFile = exports.isIntermediate = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const source_files_1 = require("../jobs/source-files");
const digest_1 = require("../system/digest");
const files_1 = require("../system/files");
const records_1 = require("../system/records");
const INTERMEDIATE = /\.(o|obj|lo|d|dep|su|lst|gch|gcno|pyc|stamp|tsbuildinfo)$/;
const TOOL_FILES = /^(\..*|CMakeFiles|CMakeCache\.txt|cmake_install\.cmake|CTestTestfile\.cmake|compile_commands\.json|Makefile|.*\.ninja|package-lock\.json|Cargo\.lock|.*\.egg-info)$/;
const BUILD_FILES = ['GNUmakefile', 'makefile', 'Makefile', 'CMakeLists.txt', 'package.json'];
const OUTPUT_FOLDER = /^(build|dist|out)[\\/]/;
const isIntermediate = (file) => INTERMEDIATE.test(file);
exports.isIntermediate = isIntermediate;
function collectStamps(folder, stamps) {
    try {
        for (const entry of (0, files_1.listFolder)(folder)) {
            const path = (0, node_path_1.join)(folder, entry.name);
            if (source_files_1.NEVER_SOURCE.has(entry.name) || TOOL_FILES.test(entry.name) || source_files_1.BY_PRODUCT.test(entry.name))
                continue;
            if (entry.isDirectory())
                collectStamps(path, stamps);
            else if (entry.isFile() && !(0, exports.isIntermediate)(path))
                stamps.set(path, String((0, node_fs_1.lstatSync)(path).ctimeMs));
        }
    }
    catch {
    }
    return stamps;
}
const memoryFile = (project, kind, { dir, target }) => (0, node_path_1.join)(project.stateDir, kind, `${(0, digest_1.digest)(`${dir}\0${target}`)}.json`);
exports.memoryFile = memoryFile;
class OutputWatch {
    plan;
    sourceFiles;
    before;
    memory;
    constructor(project, plan, sourceFiles) {
        this.plan = plan;
        this.sourceFiles = sourceFiles;
        this.before = collectStamps(plan.dir, new Map());
        this.memory = (0, exports.memoryFile)(project, 'artifacts', plan);
    }
    written() {
        const { dir, declared } = this.plan;
        const definition = (0, digest_1.digest)(JSON.stringify([declared?.command, BUILD_FILES.map((name) => (0, files_1.readOrEmpty)((0, node_path_1.join)(dir, name)))]));
        const earlier = (0, records_1.readCache)(this.memory, ({ paths }) => Array.isArray(paths));
        const paths = new Set(earlier?.definition === definition ? earlier.paths.filter(files_1.isFile) : []);
        for (const [file, stamp] of collectStamps(dir, new Map())) {
            if (this.before.get(file) === stamp)
                continue;
            if (!this.sourceFiles.has(file) || OUTPUT_FOLDER.test((0, node_path_1.relative)(dir, file)) || (0, source_files_1.isCompiled)(file))
                paths.add(file);
        }
        (0, records_1.writeRecord)(this.memory, { definition, paths: [...paths] }, { durable: false });
        return [...paths];
    }
}
exports.OutputWatch = OutputWatch;
