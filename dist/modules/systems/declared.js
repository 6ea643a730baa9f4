"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.declared = void 0;
const node_path_1 = require("node:path");
const listed_inputs_1 = require("../../jobs/building/listed-inputs");
const source_files_1 = require("../../jobs/building/source-files");
const walk_1 = require("../../jobs/building/walk");
const glob_1 = require("../../system/glob");
const MAKE = /\bg?make\b/;
const COMPILED = /\.(c|cc|cpp|cxx|s)$/i;
function listedUnder(dir) {
    return (0, walk_1.walkFiles)(dir, ({ name, isLink }) => isLink || (0, source_files_1.belongsToTool)(name)).flatMap(({ file }) => {
        if ((0, node_path_1.basename)(file) === 'build.ninja')
            return (0, listed_inputs_1.readByNinja)((0, node_path_1.dirname)(file));
        return file.endsWith('.d') ? (0, listed_inputs_1.readDepfile)(file, dir) : [];
    });
}
exports.declared = {
    targets: () => undefined,
    async build({ dir, clean, declared: target }, tools) {
        if (!target)
            return { made: [] };
        if (clean && target.clean)
            await tools.run(target.clean);
        const named = () => target.artifacts?.flatMap((pattern) => (0, glob_1.glob)(dir, pattern));
        const present = async () => ({ made: named() ?? [], watched: listedUnder(dir) });
        const runsMake = target.command.some((word) => MAKE.test(word));
        const isForced = runsMake && !clean && (await tools.makeWatch.mustRemakeAll(present, COMPILED));
        await tools.run(target.command, isForced ? { env: { MAKEFLAGS: 'B' } } : {});
        const [made, read] = [named(), listedUnder(dir)];
        if (runsMake)
            tools.makeWatch.remember(read);
        return { made: made ?? [], seen: made ? [] : tools.written(), read };
    },
};
