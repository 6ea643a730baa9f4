import assert from 'node:assert/strict';
import { test } from 'node:test';
import { filesFor, outlineMakefile } from '../../src/formats/build-tools/makefile';
import { LogReader } from '../../src/formats/diagnostics/log-reader';
import { makeReader } from '../../src/formats/diagnostics/make';
import { rustReader } from '../../src/formats/diagnostics/rust';
import { typescriptReader } from '../../src/formats/diagnostics/typescript';
import { rounds, seeded } from '../support/fuzz';

const LOG = `error: a tool that is not rustc says this
error[E0425]: cannot find value \`cnnt\` in this scope
 --> src/main.rs:1:47
  |
help: a local variable with a similar name exists
error: could not compile \`x\` (bin "x") due to 1 previous error
src/a.ts:3:7 - error TS2322: Type 'string' is not assignable to type 'number'.
error TS5058: The specified path does not exist: 'x'.
/bin/sh: 1: arm-gcc: not found
make[1]: *** [Makefile:2: all] Error 127
`;

const MAKEFILE = `CC := gcc # note: no rule
URL = http://example/a:b
export PATH ::= bin
define RULE
hidden: x
endef
all flash: fw.elf \\
  other
\techo recipe: text
fw.elf: CFLAGS += -g
.PHONY: all size
`;

const DATABASE = `.DEFAULT_GOAL := all
# Implicit Rules

%.c: %.y
#  recipe to execute (from 'Makefile', line 6):
\tyacc

# Files

all: app | all
#  Phony target (prerequisite of .PHONY).

app: LDFLAGS = -s
app: main.c parser.c
#  recipe to execute (from 'Makefile', line 4):
\tcc
`;

function findingsIn(text) {
  const log = new LogReader({ extraReaders: [makeReader, typescriptReader, rustReader(false)] });
  for (const line of text.split('\n')) log.read(line);
  return log.finish();
}

test('rustc, tsc and make are read in one log', () => {
  assert.deepEqual(
    findingsIn(LOG).map(({ message, places }) => [message.slice(0, 17), places[0]?.file, places[0]?.line]),
    [
      ['cannot find value', 'src/main.rs', 1],
      ["Type 'string' is ", 'src/a.ts', 3],
      ['The specified pat', undefined, undefined],
      ['arm-gcc was not f', 'Makefile', 2],
    ],
  );
});

test("a Makefile's targets are its rule heads", () => {
  for (const text of [MAKEFILE, MAKEFILE.replaceAll('\n', '\r\n')])
    assert.deepEqual(outlineMakefile(text), { targets: ['all', 'flash', 'fw.elf', 'size'], isOpen: false });
  for (const line of ['include rules.mk', '$(OUT): a', '%.o: %.c', '$(eval $(RULE))'])
    assert.ok(outlineMakefile(line).isOpen, line);
});

test('a source counts as made only where a rule makes it', () => {
  assert.deepEqual(
    filesFor(DATABASE, undefined, (file) => file !== 'main.y'),
    { made: ['app', 'parser.c'], read: ['main.c', 'parser.y'], makefiles: [], named: ['%.c', 'all', 'app'] },
  );
});

test('the readers take any text', () => {
  const { mutate } = seeded();
  const spoil = (text) => mutate(text, ['\n', ':', '%', '$(', '\\\n', ' ']).toString();
  for (let round = 0; round < rounds(2000); round++) {
    for (const { message } of findingsIn(spoil(LOG))) assert.equal(typeof message, 'string');
    for (const name of outlineMakefile(spoil(MAKEFILE)).targets) assert.match(name, /^\w\S*$/);
    assert.ok(
      filesFor(spoil(DATABASE), 'all', (file) => file.length < 20).made.every((file) => file.length < 20),
    );
  }
});
