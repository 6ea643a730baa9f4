"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.MakeWatch = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const depfile_1 = require("../formats/build-tools/depfile");
const file_names_1 = require("../formats/build-tools/file-names");
const source_kinds_1 = require("../formats/build-tools/source-kinds");
const hashes_1 = require("../jobs/building/hashes");
const listed_inputs_1 = require("../jobs/building/listed-inputs");
const outputs_1 = require("../jobs/building/outputs");
const source_files_1 = require("../jobs/building/source-files");
const walk_1 = require("../jobs/building/walk");
const digest_1 = require("../system/digest");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const paths_1 = require("../system/paths");
const records_1 = require("../system/records");
const compiler_inputs_1 = require("./compiler-inputs");
const image_1 = require("./image");
const MAKEFILE = /(^|[\\/])((GNU)?makefile[^\\/]*|[^\\/]+\.(mk|make?))$/i;
const ALWAYS_READ = /^(CC|CXX|AS|AR|LDLIBS|(C|CXX|CPP|AS|LD)FLAGS|CPATH|C_INCLUDE_PATH|CPLUS_INCLUDE_PATH)$/;
const NEVER_READ = /^(_|(OLD)?PWD|SHLVL|MAKELEVEL)$/;
const MAX_MEMORY_BYTES = 500 * limits_1.MiB;
const fileText = (file) => (0, file_names_1.decodeNames)((0, listed_inputs_1.readList)(file));
class MakeWatch {
    job;
    file;
    dir;
    inputs;
    compilers;
    memory;
    command;
    constructor(job, file, dir, inputs) {
        this.job = job;
        this.file = file;
        this.dir = dir;
        this.inputs = inputs;
        this.compilers = new compiler_inputs_1.CompilerInputs(dir, job.file(''));
    }
    async prepare(command, artifacts = []) {
        this.command = command;
        const earlier = (0, records_1.readCache)(this.file, ({ products }) => products !== undefined, MAX_MEMORY_BYTES);
        const files = this.filesInFolder();
        const rules = this.rulesText(files, earlier?.read ?? []);
        const recipe = this.recipeOf(rules);
        const runsMake = /\bg?make\b/.test(command.join(' ')) || files.some((file) => MAKEFILE.test(file));
        const owed = runsMake ? await this.reasonToRemake(earlier, recipe, files) : undefined;
        if (owed)
            this.job.log(`Remaking everything, since ${owed}.\n`);
        if (earlier && earlier.recipe !== recipe)
            for (const file of artifacts)
                if (this.fromDir(file) in earlier.products)
                    (0, node_fs_1.rmSync)(file);
        this.store({ watched: [], read: [], includes: [], products: {}, ...earlier, recipe, owed });
        return {
            mustRemakeAll: owed !== undefined,
            env: this.compilers.environment(rules),
            onLine: (line) => this.compilers.readLine(line),
        };
    }
    async finish(watched, named = []) {
        const { memory, dir } = this;
        if (!memory)
            return [];
        const files = this.filesInFolder();
        const written = files.filter((file) => this.isWritten(file) && (0, image_1.isMachineCode)(file));
        const listed = this.listedIn(files);
        const seen = this.compilers.collect(written.filter((file) => !/\.o(bj)?$/.test(file)), [...listed, ...(this.command ?? [])]);
        const wasAllRemade = memory.owed !== undefined && watched !== undefined;
        const earlier = wasAllRemade ? [] : memory.read.map((path) => (0, node_path_1.resolve)(dir, path));
        const read = [...new Set([...earlier, ...seen, ...named])].filter((file) => !(this.isWritten(file) && ((0, paths_1.isInside)(dir, file) || !(0, outputs_1.looksWrittenByHand)(dir, this.fromDir(file)))));
        const rules = this.rulesText(files, read);
        const followed = /^\s*[-s]?include\s/m.test(rules) ? listed.map((path) => (0, node_path_1.resolve)(dir, path)) : [];
        const known = watched === 'compiled' ? [...read.filter(source_kinds_1.isCompiledSource), ...followed] : watched;
        const products = { ...memory.products };
        for (const file of written)
            products[this.fromDir(file)] = await (0, hashes_1.hashFile)(file);
        this.store({
            recipe: this.recipeOf(rules),
            watched: known?.map((file) => this.fromDir(file)) ?? memory.watched,
            read: read.map((file) => this.fromDir(file)),
            includes: this.includesAmong(files),
            products,
            owed: watched ? undefined : memory.owed,
        });
        return [...read, ...(0, compiler_inputs_1.wildcardsOutside)(dir, rules, read)];
    }
    hasBuilt(file) {
        return this.fromDir(file) in (this.memory?.products ?? {});
    }
    async reasonToRemake(earlier, recipe, files) {
        if (!earlier) {
            const foreign = files.find(image_1.isMachineCode);
            return foreign && `it is not known how ${foreign} was built`;
        }
        if (earlier.owed)
            return earlier.owed;
        if (earlier.recipe !== recipe)
            return 'the command or a variable of the environment has changed';
        const [watched, includes] = [new Set(earlier.watched), new Set(earlier.includes)];
        const overlooked = this.inputs.changed.find((file) => !(0, image_1.isNeverBuilt)(file) && !((0, walk_1.statFile)(file) && watched.has(this.fromDir(file))));
        if (overlooked)
            return `make may not notice that ${overlooked} has changed`;
        const added = this.includesAmong(files).find((path) => !includes.has(path));
        if (added)
            return `make may not notice that ${(0, node_path_1.join)(this.dir, added)} is new`;
        for (const [path, left] of Object.entries(earlier.products)) {
            const file = (0, node_path_1.join)(this.dir, path);
            if ((0, walk_1.statFile)(file) && (await (0, hashes_1.hashFile)(file, left))[0] !== left[0])
                return `another command has rewritten ${file}`;
        }
        return undefined;
    }
    filesInFolder() {
        return (0, walk_1.walkFiles)(this.dir, ({ name, isLink }) => isLink || (0, source_files_1.belongsToTool)(name)).map(({ file }) => file);
    }
    includesAmong(files) {
        return files
            .filter((file) => !(0, source_kinds_1.isCompiledSource)(file))
            .map((file) => this.fromDir(file))
            .filter((path) => /\.(h\w*|inc|mk|lds?)$/i.test(path) && (0, outputs_1.looksWrittenByHand)(this.dir, path));
    }
    listedIn(files) {
        return files.flatMap((file) => {
            if ((0, node_path_1.basename)(file) === 'build.ninja')
                return (0, listed_inputs_1.readByNinja)((0, node_path_1.dirname)(file));
            return file.endsWith('.d') ? (0, depfile_1.pathsInDepfile)(fileText(file)) : [];
        });
    }
    rulesText(files, read) {
        const command = this.command ?? [];
        const scripts = command.filter((word) => /\.(sh|py)$/.test(word));
        const makefiles = [...files, ...read].filter((file) => MAKEFILE.test(file));
        const texts = [...scripts, ...makefiles].map((path) => (0, node_path_1.resolve)(this.dir, path)).filter(files_1.isFile);
        return [command.join(' '), ...[...new Set(texts)].map(fileText)].join('\n');
    }
    recipeOf(rules) {
        const words = new Set(rules.match(/\w+/g));
        const variables = Object.entries(process.env).filter(([name]) => ALWAYS_READ.test(name) || (words.has(name) && !NEVER_READ.test(name)));
        const passed = process.env.MAKEFLAGS?.match(/(?<!\S)\w+=\S*/g);
        return (0, digest_1.digest)(JSON.stringify([this.command, variables.sort(), passed]));
    }
    isWritten(file) {
        return (0, walk_1.changeTimeOf)(file) >= this.inputs.startedMs;
    }
    fromDir(file) {
        return (0, node_path_1.relative)(this.dir, file);
    }
    store(memory) {
        this.memory = memory;
        (0, records_1.writeRecord)(this.file, memory, { durable: false });
    }
}
exports.MakeWatch = MakeWatch;
