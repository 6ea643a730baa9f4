"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasHidingHeader = exports.recentFiles = exports.compiledFiles = void 0;
exports.readFilesOf = readFilesOf;
exports.readByKconfig = readByKconfig;
exports.isAmong = isAmong;
exports.hasChangedSettings = hasChangedSettings;
exports.hasChangedIncbin = hasChangedIncbin;
const node_path_1 = require("node:path");
const file_names_1 = require("../../formats/build-tools/file-names");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const cmake_lookups_1 = require("../../jobs/building/cmake-lookups");
const hiding_headers_1 = require("../../jobs/building/hiding-headers");
const listed_inputs_1 = require("../../jobs/building/listed-inputs");
const listings_1 = require("../../jobs/building/listings");
const walk_1 = require("../../jobs/building/walk");
const generated_1 = require("../../jobs/built/generated");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const folder_1 = require("../folders/folder");
const settings_1 = require("./settings");
const west_output_1 = require("./west-output");
const fromEachImage = (dir, list) => (0, folder_1.possibleImageFolders)(dir)
    .flatMap(list)
    .filter((file) => !file.startsWith(dir + node_path_1.sep));
const compiledFiles = (dir) => fromEachImage(dir, listed_inputs_1.compiledByNinja);
exports.compiledFiles = compiledFiles;
function notPreprocessed(imageDir) {
    const files = new Set([(0, node_path_1.join)(imageDir, 'zephyr/zephyr.dts.pre')]);
    for (const file of files)
        for (const name of (0, devicetree_1.filesNamedIn)((0, files_1.readOrEmpty)(file)))
            files.add((0, node_path_1.resolve)((0, node_path_1.dirname)(file), name));
    return [...files];
}
const devicetreeSources = (app, dir) => fromEachImage(dir, (image) => {
    const workDir = (0, cmake_cache_1.readCMakeCache)(image).get('APPLICATION_SOURCE_DIR') ?? app;
    return [...(0, listed_inputs_1.readDepfile)((0, node_path_1.join)(image, 'zephyr/zephyr.dts.d'), workDir), ...notPreprocessed(image)];
});
function readAfterLinking(imageDir) {
    const plan = (0, node_path_1.join)(imageDir, 'build.ninja');
    const commands = (0, file_names_1.decodeNames)((0, listed_inputs_1.readList)(plan)).match(/(?<=^ {2}POST_BUILD = ).*/gm) ?? [];
    return commands
        .flatMap((command) => command.match(/"[^"]*"|[^\s"=]+/g) ?? [])
        .map((word) => word.replaceAll('"', ''))
        .filter((word) => (0, node_path_1.isAbsolute)(word) && (0, files_1.isFile)(word) && (0, walk_1.changeTimeOf)(word) <= (0, walk_1.changeTimeOf)(plan))
        .map((file) => (0, node_path_1.resolve)(file));
}
function readFilesOf(app, dir) {
    const byNinja = [];
    const lookedUp = fromEachImage(dir, (image) => {
        const read = (0, listed_inputs_1.readByNinja)(image).filter((file) => !file.startsWith(dir + node_path_1.sep));
        byNinja.push(...read);
        return read.length > 0 ? [...(0, cmake_lookups_1.lookedUpByCMake)(image, read), ...readAfterLinking(image)] : [];
    });
    const searched = (0, settings_1.readByCMake)((0, settings_1.filesBeside)(app, dir));
    return { all: [...byNinja, ...lookedUp, ...devicetreeSources(app, dir), ...searched], lookedUp };
}
function readByKconfig(dir) {
    const output = new west_output_1.WestOutput();
    for (const line of (0, files_1.readOrEmpty)((0, node_path_1.join)(dir, 'build.log')).split(/\r?\n/))
        output.read(line);
    return [...output.fragments.map((file) => (0, node_path_1.resolve)(file)), ...(0, generated_1.listedKconfigFiles)(dir)].filter((file) => !(0, paths_1.isInside)(dir, file));
}
function isAmong(some, others) {
    const real = new Set(some.map((file) => (0, paths_1.realPath)(file)));
    const names = new Set([...some, ...real].map((file) => (0, node_path_1.basename)(file)));
    return others.some((file) => names.has((0, node_path_1.basename)(file)) && real.has((0, paths_1.realPath)(file)));
}
function hasChangedSettings(app, dir, changed, lookedUp) {
    const outside = changed.filter((file) => !(0, paths_1.isInside)(app, file));
    if (changed.some(listings_1.isListing) || outside.some((file) => (0, settings_1.isSetting)(file)))
        return true;
    const others = [
        ...lookedUp,
        ...(changed.length > 0 ? devicetreeSources(app, dir) : []),
        ...(outside.length > 0 ? (0, settings_1.readByCMake)((0, settings_1.filesBeside)(app, dir)) : []),
    ];
    return isAmong(changed, others);
}
function filesNewIn(folder, sinceMs) {
    const { folders, files } = (0, listings_1.listedIn)(folder);
    const fresh = (names) => names.map((name) => (0, node_path_1.join)(folder, name)).filter((path) => (0, walk_1.changeTimeOf)(path) > sinceMs);
    return [...fresh(files), ...fresh(folders).flatMap((below) => filesNewIn(below, 0))];
}
const recentFiles = (appFiles, changed, sinceMs) => [
    ...appFiles.filter((file) => (0, hiding_headers_1.isHeader)(file) && (0, walk_1.changeTimeOf)(file) > sinceMs),
    ...changed.filter(listings_1.isListing).flatMap((listing) => filesNewIn((0, listings_1.folderOfListing)(listing), sinceMs)),
];
exports.recentFiles = recentFiles;
const hasHidingHeader = (dir, recent) => (0, hiding_headers_1.hidesHeader)(recent, () => (0, exports.compiledFiles)(dir));
exports.hasHidingHeader = hasHidingHeader;
function hasChangedIncbin(appFiles, changed, sinceMs) {
    const isData = (file) => !(0, settings_1.isSource)(file) && !(0, settings_1.isSetting)(file);
    const data = [
        ...changed.filter(isData),
        ...appFiles.filter((file) => isData(file) && (0, walk_1.changeTimeOf)(file) > sinceMs),
    ];
    const code = data.length > 0 ? appFiles.filter(settings_1.isSource).map(files_1.readOrEmpty).join('') : '';
    return /\.incbin\b/.test(code) && data.some((file) => code.includes((0, node_path_1.basename)(file)));
}
