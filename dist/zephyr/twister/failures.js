"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildFolderOf = void 0;
exports.locate = locate;
exports.explainTwisterOutput = explainTwisterOutput;
exports.diagnoseSuite = diagnoseSuite;
const node_path_1 = require("node:path");
const source_kinds_1 = require("../../formats/build-tools/source-kinds");
const text_1 = require("../../formats/text/text");
const short_path_1 = require("../../formats/zephyr/short-path");
const layout_1 = require("../../jobs/built/layout");
const search_1 = require("../../jobs/diagnosis/search");
const addr2line_1 = require("../../system/addr2line");
const cmake_cache_1 = require("../../system/cmake-cache");
const limits_1 = require("../../system/limits");
const paths_1 = require("../../system/paths");
const west_output_1 = require("../builds/west-output");
const build_1 = require("../explain/build");
const app_files_1 = require("../folders/app-files");
const kept_builds_1 = require("./kept-builds");
const scenario_line_1 = require("./scenario-line");
const scenarios_1 = require("./scenarios");
const folderOf = ({ scenarios, path }, suite) => (0, scenarios_1.scenarioOf)({ name: suite }, scenarios)?.dir ?? path;
const buildFolderOf = (suite, outDir) => (0, kept_builds_1.buildFoldersUnder)(outDir).find((dir) => dir.endsWith(node_path_1.sep + (0, node_path_1.join)(suite)));
exports.buildFolderOf = buildFolderOf;
async function crashSite({ suite, addresses = [] }, request) {
    const dir = (0, exports.buildFolderOf)(suite, request.outDir);
    const elf = dir && (0, layout_1.findArtifacts)(dir).main;
    if (!elf)
        return undefined;
    const found = await (0, addr2line_1.addr2line)([(0, cmake_cache_1.readCMakeCache)((0, layout_1.imageFolders)(dir)[0]).get('CMAKE_ADDR2LINE')], elf, addresses);
    const lines = found.flat().flatMap(({ file, line }) => (file && line ? { file, line } : []));
    const isOwn = (file) => (0, paths_1.isInside)(folderOf(request, suite), file) || !(0, paths_1.isInside)(request.workspace.zephyrBase ?? dir, file);
    return lines.find(({ file }) => isOwn(file) && !(0, paths_1.isInside)(dir, file)) ?? lines[0];
}
function definitionOf({ suite, case: id }, request) {
    const name = id?.split('.').at(-1);
    const sources = (0, app_files_1.filesUnder)(folderOf(request, suite)).filter(source_kinds_1.isCSource);
    const defines = (line) => line.includes('ZTEST') && ((0, search_1.hasWord)(line, `test_${name}`) || (0, search_1.hasWord)(line, `${name}`));
    return name ? (0, search_1.findLine)(sources, defines) : undefined;
}
async function locate(failure, request) {
    const { addresses, snippet, ...shown } = failure;
    if (snippet) {
        const keys = ['tests', (0, node_path_1.basename)(failure.suite), 'required_snippets'];
        return { ...shown, ...(0, scenario_line_1.placeInScenarioFile)(folderOf(request, failure.suite), { keys, holding: snippet }) };
    }
    if (!failure.file)
        return {
            ...shown,
            ...((addresses && (await crashSite(failure, request))) ?? definitionOf(failure, request)),
        };
    const { dir, zephyrBase = dir } = request.workspace;
    const suiteDir = folderOf(request, failure.suite);
    const { root = 'CMAKE_SOURCE_DIR', rest } = (0, short_path_1.splitShortPath)(failure.file);
    const roots = { WEST_TOPDIR: dir, ZEPHYR_BASE: zephyrBase, CMAKE_SOURCE_DIR: suiteDir };
    return { ...shown, file: (0, node_path_1.resolve)(roots[root], rest) };
}
async function explainTwisterOutput(output, request, app = request.path, dir = request.outDir) {
    const findings = output.causes(output.log.tellingLines());
    for (const finding of findings) {
        const { scenario, places } = finding;
        if (!scenario)
            continue;
        const folder = places[0]?.file ?? folderOf(request, scenario.keys[1] ?? '');
        finding.places = [(0, scenario_line_1.placeInScenarioFile)(folder, scenario)];
    }
    const facts = {
        ...request,
        app: { path: app },
        dir,
        appFiles: (0, app_files_1.filesUnder)(app),
        fragments: output.fragments,
        mapFile: output.log.mapFile,
    };
    return (await (0, build_1.explainBuild)(findings, facts)).diagnostics;
}
async function diagnoseSuite({ name, buildLog = '' }, request) {
    const output = new west_output_1.WestOutput();
    for (const line of buildLog.split('\n'))
        output.read((0, text_1.clip)(line, 8 * limits_1.KiB));
    const diagnostics = await explainTwisterOutput(output, request, folderOf(request, name), (0, exports.buildFolderOf)(name, request.outDir));
    const [cause] = diagnostics;
    if (cause?.message.includes('[-Werror'))
        cause.hint ??=
            'Twister treats warnings as errors. To allow them, pass --disable-warnings-as-errors in extra_args.';
    return diagnostics;
}
