"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.withPythonHook = void 0;
exports.installPythonHook = installPythonHook;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const programs_1 = require("../../system/programs");
const stamp_1 = require("../folders/stamp");
const REPLAYED = [
    ...['list_boards.py', 'list_hardware.py', 'list_shields.py', 'snippets.py'],
    ...['gen_edt.py', 'gen_defines.py', 'gen_driver_kconfig_dts.py', 'gen_dts_cmake.py'],
];
const MAKE_NO_GARBAGE = [...REPLAYED, 'kconfig.py', 'gen_isr_tables.py', 'check_init_priorities.py'];
const hookText = () => `import atexit, gc, os, sys
sys.path.remove(os.path.dirname(__file__))
own = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = own
script = os.path.basename(getattr(sys, "argv", [""])[0])
if script in ${JSON.stringify(REPLAYED)} and "BRINGUP_RECORDS" in os.environ:
    replay = ${JSON.stringify([(0, programs_1.nodeProgram)(), require.resolve('./replay-script')])}
    os.execv(replay[0], replay + [sys.executable] + sys.argv)
if script in ${JSON.stringify(MAKE_NO_GARBAGE)}:
    gc.disable()
    atexit.register(gc.freeze)
`;
const hookFolderOf = (dir) => (0, node_path_1.join)(dir, `${stamp_1.OWN_PREFIX}python`);
function installPythonHook(dir, keepsRecords) {
    if (!keepsRecords)
        (0, node_fs_1.rmSync)(hookFolderOf(dir), { recursive: true, force: true });
    (0, files_1.makeFolder)(hookFolderOf(dir));
    (0, node_fs_1.writeFileSync)((0, node_path_1.join)(hookFolderOf(dir), 'sitecustomize.py'), hookText());
}
const withPythonHook = (env, dir, replays) => ({
    ...env,
    PYTHONPATH: [hookFolderOf(dir), env.PYTHONPATH].filter(Boolean).join(node_path_1.delimiter),
    BRINGUP_RECORDS: replays ? hookFolderOf(dir) : undefined,
});
exports.withPythonHook = withPythonHook;
