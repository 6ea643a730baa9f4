import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { LogReader } from '../../src/formats/diagnostics/log-reader';
import { rootCauseFirst } from '../../src/formats/diagnostics/root-cause';
import { parseMapEntries } from '../../src/formats/images/linker-map';
import { LineSplitter } from '../../src/formats/text/lines';
import { parseDevicetree } from '../../src/formats/zephyr/devicetree';
import { parseDefinitions } from '../../src/formats/zephyr/kconfig';
import { conditionHolds } from '../../src/formats/zephyr/kconfig-condition';
import { explainFromFiles } from '../../src/jobs/diagnosis/explain';
import { toDiagnostics } from '../../src/jobs/diagnosis/report';
import { rounds, seeded } from '../support/fuzz';
import { needs } from '../support/needs';
import { FIXTURES, tempFolder } from '../support/sandbox';

function diagnose(output, dir = '/app', sourceFiles = []) {
  const log = new LogReader();
  const lines = new LineSplitter(log.read);
  lines.write(Buffer.from(output));
  lines.end();
  const layout = { sourceDir: dir, sourceFiles, workDirs: [dir], foreignDirs: [join(dir, 'vendor')] };
  const findings = rootCauseFirst(log.finish(), log.tellingLines());
  for (const finding of findings) explainFromFiles(finding, layout, log.mapFile ?? 'out.map');
  return toDiagnostics(findings, layout).diagnostics;
}

/** Compiles every .c file for real, and gives each diagnostic as "kind file:line", with its text. */
function compile(t, compiler, files, flags = []) {
  const dir = tempFolder(t, files);
  const sources = Object.keys(files).filter((name) => /\.c(pp)?$/.test(name));
  const { stderr } = spawnSync(
    compiler,
    ['-g', '-Ivendor', '-fdiagnostics-color=always', ...flags, ...sources],
    { cwd: dir },
  );
  const diagnostics = diagnose(
    stderr,
    dir,
    sources.map((name) => join(dir, name)),
  );
  return {
    found: diagnostics.map(({ kind, file, line }) => `${kind} ${file && relative(dir, file)}:${line}`),
    text: `${diagnostics[0].message} ${diagnostics[0].hint} ${diagnostics[0].origin}`,
  };
}

for (const compiler of ['gcc', 'clang']) {
  test(`${compiler}: an error in another's macro is put on the line that uses it`, needs(compiler), (t) => {
    const files = {
      'vendor/pins.h': '#define INNER(n) pin_##n\n#define PIN(n) INNER(n)\n',
      'main.c': '#include <pins.h>\n\nint main(void) { return PIN(3); }\n',
    };
    assert.deepEqual(compile(t, compiler, files).found, ['compile main.c:3']);
  });

  test(
    `${compiler}: an error in another's header is put on the include that leads there`,
    needs(compiler),
    (t) => {
      const { found, text } = compile(t, compiler, {
        'vendor/outer.h': '#include <inner.h>\n',
        'vendor/inner.h': '#error "set BOARD first"\n',
        'board.h': '\n\n\n#include <outer.h>\n',
        'main.c': '\n#include "board.h"\n',
      });
      assert.deepEqual(found, ['compile board.h:4']);
      assert.match(text, /set BOARD first.*inner\.h:1/);
    },
  );

  test(
    `${compiler}: a header's error counts once, and what follows a syntax error not at all`,
    needs(compiler),
    (t) => {
      const files = {
        'pins.h': 'uint9_t pin;\n',
        'a.c': '#include "pins.h"\n',
        'b.c': '#include "pins.h"\n',
        'c.c': 'int f(void) {\n  int a = 1\n  int b = 2;\n  return b;\n}\n',
      };
      assert.deepEqual(compile(t, compiler, files, ['-Wall']).found, ['compile pins.h:1', 'compile c.c:2']);
    },
  );
}

for (const linker of ['bfd', 'gold', 'lld']) {
  const link = (t, files) => compile(t, 'gcc', files, ['-gdwarf-4', `-fuse-ld=${linker}`]);

  test(
    `${linker}: an undefined symbol is reported once, where it is used`,
    needs('gcc', `ld.${linker}`),
    (t) => {
      const { found, text } = link(t, {
        'main.c': 'void valve(void);\nint main(void) {\n  valve();\n  valve();\n}\n',
      });
      assert.deepEqual(found, ['link_undefined main.c:3']);
      assert.match(text, /'valve'/);
    },
  );

  test(`${linker}: a symbol defined twice names both files`, needs('gcc', `ld.${linker}`), (t) => {
    const { found, text } = link(t, {
      'main.c': 'int main(void) { return 0; }\nvoid twice(void) {}\n',
      'other.c': '\nvoid twice(void) {}\n',
    });
    assert.match(found.join(), /^link_multiple (main|other)\.c:\w+$/);
    if (linker !== 'gold') assert.ok(text.includes('main.c:2') && text.includes('other.c:2'), text);
  });
}

test(
  'a region overflow names the largest symbols, and the line of the first',
  needs('arm-none-eabi-gcc'),
  (t) => {
    const files = {
      'link.ld':
        'MEMORY { ROM : ORIGIN = 0, LENGTH = 4K\n RAM : ORIGIN = 0x20000000, LENGTH = 4K }\nSECTIONS { .text : { *(.text*) } > ROM  .bss : { *(.bss*) } > RAM }',
      'main.c': 'char small[900];\nchar samples[5000];\nvoid _start(void) {}\n',
    };
    const { found, text } = compile(t, 'arm-none-eabi-gcc', files, [
      '-nostdlib',
      '-fdata-sections',
      '-save-temps=cwd',
      '-dumpdir',
      './',
      '-Tlink.ld',
      '-Wl,-Map=out.map',
    ]);
    assert.deepEqual(found, ['region_overflow main.c:2']);
    assert.match(text, /'RAM' overflowed by 1804 bytes.*samples 5000 B \(main\), small 900 B/);
  },
);

test('a linker on Windows keeps its paths whole', () => {
  const [first] = diagnose(
    "c:/sdk/bin/../lib/ld.exe: app/libapp.a(main.c.obj): in function `main':\r\nC:/ws/app/src/main.c:9:(.text.main+0x4): undefined reference to `valve'\r\n",
  );
  assert.deepEqual([first.kind, first.file, first.line], ['link_undefined', 'C:/ws/app/src/main.c', 9]);
});

test('a path with a NUL in it is only a file that does not exist', () => {
  assert.equal(diagnose('ma\0in.c:1:1: error: garbled\n')[0].message, 'garbled');
});

test('an unknown failure gives its most telling lines', () => {
  const log = `[1/9] Signing\nreading key\nimgtool: cannot open key.pem\n${'cleaning up\n'.repeat(50)}ninja: build stopped: subcommand failed.\n`;
  assert.deepEqual(
    diagnose(log).map(({ kind, message }) => [kind, message]),
    [['unknown', 'imgtool: cannot open key.pem\ncleaning up']],
  );
});

test('Kconfig conditions are evaluated on the final values', () => {
  const values = new Map([
    ['A', 'y'],
    ['SIZE', '4'],
    ['NAME', 'x'],
  ]);
  for (const condition of ['A', '!B', 'B || A && !C', '!(B || C)', 'SIZE = 4', 'NAME != "y"', '$(macro)'])
    assert.ok(conditionHolds(condition, values), condition);
  for (const condition of ['B', 'A && B', '(A || B) && C', 'SIZE != 4', 'n'])
    assert.ok(!conditionHolds(condition, values), condition);
});

const LOGS = ['build-logs', 'failures'].flatMap((folder) =>
  readdirSync(join(FIXTURES, folder)).map((name) => join(FIXTURES, folder, name)),
);
const TOKENS = [
  '\n',
  ':',
  ':1:1: error: ',
  'CMake Error at ',
  'warning: ',
  ' '.repeat(50),
  '{',
  '};',
  '/*',
  '"',
  'if (',
  '\\\n',
];

test('damaged logs give a short answer, and never an exception', () => {
  const { pick, mutate } = seeded();
  const logs = LOGS.filter((name) => name.endsWith('.log')).map((name) =>
    readFileSync(name, 'utf8').replace(/^\[\d.*\n/gm, ''),
  );
  for (let round = 0; round < rounds(1500); round++) {
    const diagnostics = diagnose(mutate(mutate(pick(logs), TOKENS), TOKENS));
    assert.ok(diagnostics.length > 0 && JSON.stringify(diagnostics).length < 4000);
  }
});

test('long runs of one token do not hang the readers of logs, devicetree, Kconfig or maps', () => {
  const starts = [
    '',
    'ld: ',
    'a.c:1:',
    'warning: A (defined at ',
    'In file included from ',
    'multiple definition of `',
    'devicetree error: ',
    'CMake Error at ',
    'ERROR: /',
    'a.c:1:1: error: static assertion failed ',
  ];
  for (const token of [...TOKENS, 'a', ' ', 'ld ', '(', ':1', "'", '<Node ']) {
    const run = token.repeat(20_000 / token.length);
    for (const start of starts) assert.ok(diagnose(`${start}${run}\n`.repeat(3)).length > 0);
    for (const parse of [parseDevicetree, parseDefinitions, parseMapEntries])
      assert.ok(Array.isArray(parse(run, 'file')));
  }
});

test("options of another architecture are one fault, the toolchain's", () => {
  const log = ['-mabi=ilp32', '-march=rv32imac']
    .map((option) => `arm-none-eabi-gcc: error: unrecognized argument in option '${option}'\n`)
    .join('');
  assert.deepEqual(
    diagnose(log).map(({ kind }) => kind),
    ['toolchain'],
  );
});
