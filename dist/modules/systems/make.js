"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.make = void 0;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const makefile_1 = require("../../formats/build-tools/makefile");
const source_kinds_1 = require("../../formats/build-tools/source-kinds");
const sub_makes_1 = require("../../formats/build-tools/sub-makes");
const nearest_1 = require("../../formats/text/nearest");
const outputs_1 = require("../../jobs/building/outputs");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const programs_1 = require("../../system/programs");
const system_1 = require("./system");
const makefileIn = (dir) => ['GNUmakefile', 'makefile', 'Makefile'].find((name) => (0, files_1.isFile)((0, node_path_1.join)(dir, name)));
function outline(dir) {
    const name = makefileIn(dir);
    return name === undefined ? undefined : (0, makefile_1.outlineMakefile)((0, files_1.readText)((0, node_path_1.join)(dir, name)) ?? '');
}
const ONLY_ASKING = 'override SHELL := true\n.bringup-query: ;\n';
async function filesOfGoal(dir, goal, tools) {
    const last = (0, node_path_1.join)(tools.scratch, 'query.mk');
    (0, node_fs_1.writeFileSync)(last, ONLY_ASKING);
    const { stdout } = await (0, programs_1.captureOutput)('make', ['-pq', '-f', makefileIn(dir) ?? 'Makefile', '-f', last, '.bringup-query'], { cwd: dir, env: { ...process.env, LC_ALL: 'C' }, signal: tools.signal });
    const exists = (file) => (0, files_1.isFile)((0, node_path_1.resolve)(dir, file));
    const { made, read, makefiles, named } = (0, makefile_1.filesFor)(stdout, goal, exists);
    const absolute = (files) => files.map((file) => (0, node_path_1.resolve)(dir, file));
    const all = absolute([...makefiles, ...read]).filter((file) => file !== last);
    const hasCode = named.filter(source_kinds_1.isCompiledSource).some(exists);
    return { made: absolute(made), read: all, watched: absolute([...read, ...made]), hasCode };
}
exports.make = {
    targets(dir) {
        const found = outline(dir);
        return found && { names: ['default', ...found.targets], isOpen: found.isOpen };
    },
    async build({ name, dir, target, clean }, tools) {
        const { targets = [], isOpen = false } = outline(dir) ?? {};
        const goal = target === 'default' ? undefined : target;
        const subMakes = new sub_makes_1.SubMakes();
        const attempt = async (words, wanted, watch) => {
            let isUnknown = false;
            const onLine = (line) => {
                if (wanted === goal)
                    subMakes.read(line);
                watch?.onLine(line);
                const isPlainFile = wanted !== undefined && !targets.includes(wanted) && (0, files_1.isFile)((0, node_path_1.join)(dir, wanted));
                isUnknown ||=
                    line === `make: *** No rule to make target '${wanted}'.  Stop.` ||
                        line === 'make: *** No targets.  Stop.' ||
                        (isPlainFile && line === `make: Nothing to be done for '${wanted}'.`);
            };
            await tools
                .run(['make', ...words], { onLine, env: { ...watch?.env, MAKELEVEL: undefined } })
                .catch((error) => {
                if (!isUnknown)
                    throw error;
                tools.forgetFindings();
            });
            return !isUnknown;
        };
        const isCleaned = clean && (isOpen || targets.includes('clean')) && (await attempt(['clean'], 'clean'));
        const watch = await tools.makeWatch.prepare(['make']);
        const flags = watch.mustRemakeAll || (clean && !isCleaned) ? ['--always-make'] : [];
        if (!(await attempt(goal ? [...flags, goal] : flags, goal, watch)))
            throw (0, system_1.invalidBuild)(`The Makefile of ${name} has no rule for "${target}". ${(0, nearest_1.suggest)(target, targets)}`);
        const all = [await filesOfGoal(dir, goal, tools)];
        for (const [folder, subGoal] of subMakes.idleGoals)
            if ((0, paths_1.isInside)(dir, folder))
                all.push(await filesOfGoal(folder, subGoal, tools));
        const made = all.flatMap((files) => files.made).filter((file) => !(0, outputs_1.isIntermediate)(file));
        const asked = [
            dir,
            ...subMakes.idleGoals.map(([folder]) => folder).filter((folder) => (0, paths_1.isInside)(dir, folder)),
        ];
        for (const folder of subMakes.entered)
            if (!asked.includes(folder))
                all.push(await filesOfGoal(folder, undefined, tools));
        const alsoMade = new Set(all.flatMap((files) => files.made));
        const read = all
            .flatMap((files) => files.read)
            .filter((file) => !alsoMade.has(file) && !(0, outputs_1.isIntermediate)(file));
        const watched = all.flatMap((files) => files.watched);
        const ofDefault = goal === undefined ? [] : (await filesOfGoal(dir, undefined, tools)).read;
        const isPart = ofDefault.some((file) => (0, source_kinds_1.isCompiledSource)(file) && !read.includes(file));
        const hasCode = all.some((files) => files.hasCode);
        return { made, seen: tools.written(), alsoMade: [...alsoMade], read, watched, isPart, hasCode };
    },
};
