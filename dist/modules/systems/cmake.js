"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.cmake = void 0;
const node_fs_1 = require("node:fs");
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const cmake_lookups_1 = require("../../jobs/building/cmake-lookups");
const listed_inputs_1 = require("../../jobs/building/listed-inputs");
const outputs_1 = require("../../jobs/building/outputs");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const paths_1 = require("../../system/paths");
const cmake_cache_2 = require("./cmake-cache");
const cmake_file_api_1 = require("./cmake-file-api");
const cmake_overlooked_1 = require("./cmake-overlooked");
const cmake_presets_1 = require("./cmake-presets");
const system_1 = require("./system");
const TARGET = /^[ \t]*add_(?:executable|library|custom_target)\s*\(\s*([\w.+-]+)(?=[\s)])(?!\s+(?:INTERFACE|ALIAS)\b)/gim;
const CONVERSIONS = ['.hex', '.bin', '.uf2', '.map'];
function withConversions(file) {
    const stem = file.slice(0, file.length - (0, node_path_1.extname)(file).length);
    return [file, ...CONVERSIONS.map((extension) => stem + extension)];
}
const presetMark = (buildDir) => (0, node_path_1.join)(buildDir, '.bringup-preset');
const markOf = (preset) => (preset ? `${preset.name}\n${preset.settings}` : '');
function forgetUnfitCaches(dir, folders, preset) {
    const usual = (0, node_path_1.join)(dir, 'build');
    for (const buildDir of folders) {
        const madeIn = (0, cmake_cache_1.readCMakeCache)(buildDir).get('CMAKE_CACHEFILE_DIR');
        const isMoved = madeIn !== undefined && (0, paths_1.realPath)(madeIn) !== (0, paths_1.realPath)(buildDir);
        const isOurs = buildDir === usual && (0, files_1.isFolder)((0, cmake_file_api_1.queryFolder)(usual));
        if (isMoved || (isOurs && (0, files_1.readOrEmpty)(presetMark(usual)) !== markOf(preset)))
            (0, cmake_cache_2.forgetCache)(buildDir);
    }
}
async function configure(dir, preset, tools) {
    const usual = (0, node_path_1.join)(dir, 'build');
    if (!preset) {
        (0, cmake_file_api_1.placeQueries)(usual);
        (0, node_fs_1.rmSync)(presetMark(usual), { force: true });
        await tools.run(['cmake', '-S', dir, '-B', usual]);
        return usual;
    }
    let buildDir = usual;
    const onLine = (line) => {
        buildDir = /^-- Build files have been written to: (.+)$/.exec(line)?.[1] ?? buildDir;
    };
    const run = () => tools.run(['cmake', '-S', dir, `--preset=${preset.name}`], { cwd: usual, onLine });
    (0, files_1.makeFolder)(usual);
    await run();
    if ((0, files_1.readOrEmpty)(presetMark(buildDir)) !== markOf(preset) || !(0, files_1.isFolder)((0, cmake_file_api_1.queryFolder)(buildDir))) {
        (0, cmake_cache_2.forgetCache)(buildDir);
        (0, cmake_file_api_1.placeQueries)(buildDir);
        await run();
        (0, node_fs_1.writeFileSync)(presetMark(buildDir), markOf(preset));
    }
    (0, files_1.removeIfEmpty)(usual);
    return buildDir;
}
function isOnlyProgram(targets, name) {
    const programs = [...targets.keys()].filter((each) => targets.get(each)?.isProgram);
    return programs.length === 1 && programs[0] === name;
}
function removeOutdatedLink({ artifacts, linked }) {
    const changedMs = Math.max(...linked.map((file) => (0, files_1.statOf)(file)?.ctimeMs ?? 0));
    for (const file of artifacts)
        if (((0, files_1.statOf)(file)?.mtimeMs ?? Infinity) <= changedMs)
            (0, node_fs_1.rmSync)(file);
}
function readBy(dir, buildDir, targets) {
    return [
        ...(0, cmake_file_api_1.readScripts)(dir, buildDir),
        ...[...targets.values()].flatMap(({ sources, linked }) => [...sources, ...linked]),
        ...(0, listed_inputs_1.readByNinja)(buildDir),
        ...(0, glob_1.glob)(buildDir, '**/*.d').flatMap((file) => (0, listed_inputs_1.readDepfile)(file, buildDir)),
    ];
}
function partsOfAll(buildDir, targets, built) {
    if (!(0, files_1.isFile)((0, node_path_1.join)(buildDir, 'build.ninja')))
        return (0, files_1.isFile)((0, node_path_1.join)(buildDir, 'Makefile')) ? built : [...targets.keys()];
    const graph = (0, listed_inputs_1.askNinja)(buildDir, 'graph', 'all');
    const isInGraph = (file) => [file, (0, node_path_1.relative)(buildDir, file)].some((path) => graph.includes(`"${path.replaceAll(node_path_1.sep, '/')}"`));
    return [...targets.keys()].filter((name) => targets.get(name)?.artifacts.some(isInGraph));
}
async function configureAfresh(dir, preset, tools) {
    const folders = () => (preset ? (0, glob_1.glob)(dir, `**/${cmake_cache_2.CACHE}`).map(node_path_1.dirname) : [(0, node_path_1.join)(dir, 'build')]);
    forgetUnfitCaches(dir, folders(), preset);
    const foreign = folders().filter((folder) => !(0, cmake_cache_2.dropOutdatedCache)(folder));
    const buildDir = await configure(dir, preset, tools).catch((error) => {
        for (const folder of folders())
            if (!foreign.includes(folder))
                (0, cmake_cache_2.markCache)(dir, folder, false);
        throw error;
    });
    if (!foreign.includes(buildDir))
        (0, cmake_cache_2.markCache)(dir, buildDir, true);
    return buildDir;
}
exports.cmake = {
    targets(dir) {
        const text = (0, files_1.readText)((0, node_path_1.join)(dir, 'CMakeLists.txt'));
        if (text === undefined)
            return undefined;
        return { names: ['default', ...[...text.matchAll(TARGET)].map(([, name = '']) => name)], isOpen: true };
    },
    async build({ name, dir, target, clean }, tools) {
        const preset = await (0, cmake_presets_1.choosePreset)(dir, target, tools);
        const buildDir = await configureAfresh(dir, preset, tools);
        const targets = (0, cmake_file_api_1.readTargets)(dir, buildDir);
        const isAll = ['default', 'all', preset?.name].includes(target);
        if (!isAll && !targets.has(target))
            throw (0, system_1.invalidBuild)(`${name} has no target "${target}". ${(0, nearest_1.suggest)(target, ['default', ...targets.keys()])}`);
        for (const each of targets.values())
            removeOutdatedLink(each);
        const built = [];
        const onLine = (line) => {
            const made = /Built target (\S+)$/.exec(line)?.[1];
            if (made)
                built.push(made);
        };
        const where = preset?.build ? `--preset=${preset.build}` : buildDir;
        const build = (...options) => tools.run(['cmake', '--build', where, '--parallel', String((0, node_os_1.availableParallelism)()), ...options], {
            onLine,
            env: preset?.build ? undefined : preset?.env,
        });
        if (clean || (0, cmake_overlooked_1.hasOverlookedChange)(buildDir, tools.sources, readBy(dir, buildDir, targets)))
            await build('--target', 'clean');
        (0, cmake_overlooked_1.markChecked)(buildDir);
        await build(...(isAll ? [] : ['--target', target]));
        const names = isAll ? partsOfAll(buildDir, targets, built) : [target];
        const filesOf = (some) => some.flatMap((each) => targets.get(each)?.artifacts ?? []);
        const files = filesOf(names);
        const leftOver = names.length > 0 ? filesOf([...targets.keys()].filter((each) => !names.includes(each))) : [];
        const read = readBy(dir, buildDir, targets);
        return {
            made: files
                .filter((file) => !(0, outputs_1.isIntermediate)(file))
                .flatMap(withConversions)
                .filter(files_1.isFile),
            seen: tools.written().filter((file) => !isAll || !leftOver.includes(file)),
            isPart: !isAll && !isOnlyProgram(targets, target),
            read: [...read, ...(0, cmake_lookups_1.lookedUpByCMake)(buildDir, read)].filter((file) => !(0, paths_1.isInside)(buildDir, file)),
        };
    },
};
