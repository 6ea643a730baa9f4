// A real compiler fails a check in a made-up Zephyr, and the answer is a line of the user's.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { LogReader } from '../../../src/formats/diagnostics/log-reader';
import { explainBuild } from '../../../src/zephyr/explain/build';
import { needs } from '../../support/needs';
import { tempFolder, writeFiles } from '../../support/sandbox';

const BOARD =
  '/ { i2c0: i2c@1000 { }; spi0: spi@1000 { status = "disabled"; }; uart0: uart@2000 { compatible = "acme,uart"; }; };';
const OVERLAY = '&uart0 {\n\tcurrent-speed = <7>;\n};\n&spi0 {\n\tstatus = "okay";\n};\n';
const HEADER = `#define BUILD_ASSERT(holds, text) _Static_assert(holds, text)
#define CONFIG_DEPTH 99
#define CONFIG_MAX_DEPTH 8
#define ASK(...) 0
`;

/** The first diagnostic, as `place from origin: hint`. */
async function explained(t, source) {
  const dir = tempFolder(t);
  const [app, file] = [join(dir, 'app'), join(dir, 'zephyr/driver.c')];
  const flags = ['-include', join(dir, 'zephyr/include/zephyr/toolchain/gcc.h')];
  writeFiles(dir, {
    'zephyr/include/zephyr/toolchain/gcc.h': HEADER,
    'zephyr/driver.c': `${source}\n`,
    'app/prj.conf': 'CONFIG_OTHER=y\nCONFIG_DEPTH=99\n',
    'app/build/zephyr/.config': 'CONFIG_DEPTH=99\nCONFIG_MAX_DEPTH=8\n',
    'app/build/zephyr/zephyr.dts.pre': `# 1 "${dir}/zephyr/board.dts"\n${BOARD}\n# 1 "${app}/app.overlay"\n${OVERLAY}`,
    'app/build/compile_commands.json': [{ command: `gcc ${flags.join(' ')} -o x.o -c ${file}`, file }],
  });
  const log = new LogReader();
  const { stderr } = spawnSync('gcc', [...flags, '-fsyntax-only', file], { encoding: 'utf8' });
  for (const line of stderr.split('\n')) log.read(line);
  const workspace = { dir, zephyrBase: join(dir, 'zephyr') };
  const build = {
    workspace,
    app: { path: app },
    board: 'b',
    dir: join(app, 'build'),
    appFiles: [],
    fragments: [],
  };
  const [first] = (await explainBuild(log.finish(), build)).diagnostics;
  const origin = first.origin ? ` from ${relative(dir, first.origin)}` : '';
  return `${relative(dir, first.file)}:${first.line}${origin}: ${first.hint}`;
}

const CASES = {
  'two nodes on one block': [
    '#define BOTH(n) ASK(i2c##n, spi##n)\nBUILD_ASSERT(BOTH(0), "only one");',
    /^app.app\.overlay:4 from zephyr.driver\.c:2: &spi0 shares its hardware with &i2c0/,
  ],
  "a property of a driver's node": [
    '#define DT_DRV_COMPAT acme_uart\n#define SPEED ASK(DT_DRV_COMPAT, current_speed)\nBUILD_ASSERT(SPEED, "bad");',
    /^app.app\.overlay:2 from zephyr.driver\.c:3: Zephyr checks current-speed of &uart0/,
  ],
  'an option behind a macro': [
    '#define DEPTH CONFIG_DEPTH\nBUILD_ASSERT(DEPTH <\n\tCONFIG_MAX_DEPTH, "");',
    /^app.prj\.conf:2 from zephyr.driver\.c:2: .*CONFIG_DEPTH=99, CONFIG_MAX_DEPTH=8/,
  ],
  'an #error': [
    '#if CONFIG_DEPTH < 9\n#ifdef CONFIG_OTHER\n#endif\n#else\n#error Too deep\n#endif',
    /^app.prj\.conf:2 from zephyr.driver\.c:5: The check depends on CONFIG_DEPTH=99\./,
  ],
  "nothing of the user's": [
    '\nBUILD_ASSERT(0, "no");',
    /^zephyr.driver\.c:2: .*in app\.overlay or prj\.conf/,
  ],
  'another error': ['int a = missing;', /^zephyr.driver\.c:1: This file is not yours to edit/],
};

for (const [name, [source, expected]] of Object.entries(CASES))
  test(`a failure in Zephyr's code: ${name}`, needs('gcc'), async (t) =>
    assert.match(await explained(t, source), expected),
  );
