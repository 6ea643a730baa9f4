"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildSimulated = buildSimulated;
const node_path_1 = require("node:path");
const board_1 = require("../../../formats/simulation/board");
const build_files_1 = require("../../../formats/simulation/build-files");
const derive_1 = require("../../../formats/simulation/derive");
const failure_1 = require("../../../system/failure");
const files_1 = require("../../../system/files");
const zephyr_version_1 = require("../../../system/zephyr-version");
const simulated_1 = require("../../explain/simulated");
const app_files_1 = require("../../folders/app-files");
const extra_args_1 = require("../extra-args");
const shelf_1 = require("../shelf");
const resolve_1 = require("./resolve");
function checkCanSimulate({ workspace }) {
    const [major = 4, minor = 2] = (0, zephyr_version_1.releaseOf)(workspace.zephyrBase ?? '') ?? [];
    if (process.platform !== 'linux')
        throw new failure_1.Failure('UNSUPPORTED', "Simulation needs Linux, as Zephyr's native_sim does. Use WSL or a virtual machine.");
    if (major * 100 + minor < 402)
        throw new failure_1.Failure('UNSUPPORTED', `Simulation needs Zephyr 4.2 or later, and this is ${major}.${minor}. Update it, or use QEMU or a board.`);
}
function writeBuildFiles(dir, real, { files }, derived) {
    const appRoot = (0, node_path_1.join)(real.app.path, 'Kconfig');
    const contents = {
        '../.gitignore': '*\n',
        'simulated_board.h': (0, build_files_1.headerFor)(derived.board),
        Kconfig: (0, build_files_1.kconfigFor)(derived, (0, files_1.isFile)(appRoot) ? appRoot : 'Kconfig'),
        'absent.txt': derived.absent.join('\n'),
        'board.conf': (0, build_files_1.fragmentFor)(files.defconfigs.map(files_1.readOrEmpty)),
        'zephyr.dts.pre': (0, files_1.readOrEmpty)((0, node_path_1.join)(real.dir, 'zephyr/zephyr.dts.pre')),
        'zephyr.dts.d': (0, files_1.readOrEmpty)((0, node_path_1.join)(real.dir, 'zephyr/zephyr.dts.d')),
    };
    for (const [name, text] of Object.entries(contents))
        if ((0, files_1.readOrEmpty)((0, node_path_1.join)(dir, name)) !== text)
            (0, files_1.writeAtomically)((0, node_path_1.join)(dir, name), text, { durable: false });
    const preprocessor = [
        'cmake',
        `-DFROM=${dir}`,
        '-P',
        (0, node_path_1.join)(resolve_1.SIMULATION_MODULE, 'resolve/reuse-devicetree.cmake'),
        '--',
    ];
    const settings = {
        SIMULATED_BOARD_DIR: [dir],
        SIMULATED_DEFCONFIGS: files.defconfigs,
        CMAKE_DTS_PREPROCESSOR: preprocessor,
        DTS_ROOT: files.devicetreeRoots,
        EXTRA_DTC_FLAGS: files.dtcFlags,
        KCONFIG_ROOT: [(0, node_path_1.join)(dir, 'Kconfig')],
        CONF_FILE: [(0, node_path_1.join)(dir, 'board.conf'), ...files.fragments],
        EXTRA_CONF_FILE: files.extraFragments,
        EXTRA_ZEPHYR_MODULES: [...files.extraModules, resolve_1.SIMULATION_MODULE],
    };
    return Object.entries(settings).map(([name, list]) => `-D${name}${name.startsWith('CMAKE') ? ':STRING' : ''}=${list.join(';')}`);
}
async function buildSimulated(job, request, build) {
    checkCanSimulate(request);
    const side = (0, shelf_1.sideFolderOf)(request.dir);
    const real = { ...request, dir: (0, node_path_1.join)(side, 'real-board') };
    const resolved = await (0, resolve_1.resolveBoard)(job, real);
    if ('fields' in resolved)
        return { ...resolved, fields: { ...resolved.fields, build_dir: request.dir } };
    const derived = (0, derive_1.deriveBoard)(resolved.board);
    if (derived.board.parts.length > board_1.MAX_PARTS)
        throw new failure_1.Failure('UNSUPPORTED', `A simulated board has at most ${board_1.MAX_PARTS} devices. Disable some in an overlay.`);
    const simulated = (0, board_1.summaryOf)(derived.board);
    job.report({ simulated: { ...simulated } });
    const { args } = request;
    const cmake = [...args.cmake, ...writeBuildFiles((0, node_path_1.join)(side, 'simulated'), real, resolved, derived)];
    const west = [...args.west.filter((word) => !(0, extra_args_1.isSysbuildChoice)(word)), '--no-sysbuild'];
    const outcome = await build(job, { ...request, board: 'native_sim', args: { ...args, west, cmake } });
    const diagnostics = [...outcome.fields.diagnostics, ...(0, simulated_1.usesOfChipOptions)((0, app_files_1.filesUnder)(request.app.path))];
    return { ...outcome, fields: { ...outcome.fields, diagnostics, simulated } };
}
