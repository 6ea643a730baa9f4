// Two thirds of configuring are Zephyr's Python scripts. Python's start-up hook is the only way to reach them.
import { rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { makeFolder } from '../../system/files';
import { nodeProgram } from '../../system/programs';
import { OWN_PREFIX } from '../folders/stamp';

/** No Kconfig fragment or overlay bears on what these give, except through a file that their arguments name. */
const REPLAYED = [
  ...['list_boards.py', 'list_hardware.py', 'list_shields.py', 'snippets.py'],
  ...['gen_edt.py', 'gen_defines.py', 'gen_driver_kconfig_dts.py', 'gen_dts_cmake.py'],
];
/** These build one large structure and end. Searching it for garbage is up to a third of their time. */
const MAKE_NO_GARBAGE = [...REPLAYED, 'kconfig.py', 'gen_isr_tables.py', 'check_init_priorities.py'];

/** Python runs only the first sitecustomize on its path, so this starts with the one that it hides. */
const hookText = (): string => `import atexit, gc, os, sys
sys.path.remove(os.path.dirname(__file__))
own = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = own
script = os.path.basename(getattr(sys, "argv", [""])[0])
if script in ${JSON.stringify(REPLAYED)} and "BRINGUP_RECORDS" in os.environ:
    replay = ${JSON.stringify([nodeProgram(), require.resolve('./replay-script')])}
    os.execv(replay[0], replay + [sys.executable] + sys.argv)
if script in ${JSON.stringify(MAKE_NO_GARBAGE)}:
    gc.disable()
    atexit.register(gc.freeze)
`;

const hookFolderOf = (dir: string): string => join(dir, `${OWN_PREFIX}python`);

/** `keepsRecords` says that what the scripts gave the last time still holds. */
export function installPythonHook(dir: string, keepsRecords: boolean): void {
  if (!keepsRecords) rmSync(hookFolderOf(dir), { recursive: true, force: true });
  makeFolder(hookFolderOf(dir));
  writeFileSync(join(hookFolderOf(dir), 'sitecustomize.py'), hookText());
}

export const withPythonHook = (env: NodeJS.ProcessEnv, dir: string, replays: boolean): NodeJS.ProcessEnv => ({
  ...env,
  PYTHONPATH: [hookFolderOf(dir), env.PYTHONPATH].filter(Boolean).join(delimiter),
  BRINGUP_RECORDS: replays ? hookFolderOf(dir) : undefined,
});
