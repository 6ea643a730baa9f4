import assert from 'node:assert/strict';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { lookupsIn } from '../../src/formats/build-tools/cmake-script';
import { lookedUpByCMake } from '../../src/jobs/building/cmake-lookups';
import { hashFile } from '../../src/jobs/building/hashes';
import { listingOf } from '../../src/jobs/building/listings';
import { rounds, seeded } from '../support/fuzz';
import { tempFolder, writeFiles } from '../support/sandbox';

/** `@{X}` stands for CMake's reference to X. */
const cmake = (text) => text.replaceAll('@', '$');

const CASES = {
  'file(GLOB sources ../lib/*.c)': ['lib/*.c'],
  'FILE(GLOB_RECURSE s CONFIGURE_DEPENDS RELATIVE /x "@{CMAKE_CURRENT_SOURCE_DIR}/../lib/v?.[ch]")': [
    'lib/**/v*.*',
  ],
  'set(LIB @{CMAKE_CURRENT_LIST_DIR}/../lib)\nforeach(part a b)\nfile(GLOB s @{LIB}/@{part}/*.c)\nendforeach()':
    ['lib/a/*.c', 'lib/b/*.c'],
  'get_filename_component(TOP @{CMAKE_SOURCE_DIR} DIRECTORY)\naux_source_directory(@{TOP}/lib s)': ['lib/*'],
  'file(GLOB s @{SET_ELSEWHERE}/*.c)': ['lib/*.c'],
  'file(STRINGS ../lib/version.conf v)\nimport_kconfig(X_ own.conf)': ['lib/version.conf', 'app/own.conf'],
  'execute_process(COMMAND sh own.conf OUTPUT_FILE ../lib/a.c)': ['app/own.conf'],
  'if((EXISTS ../lib/a.c) AND EXISTS ../local.cmake)\nendif()': ['local.cmake'],
  '# file(GLOB s ../lib/*.c)\n#[[\nfile(GLOB s ../lib/*.c)]]\nfile(GLOB s @{CMAKE_BINARY_DIR}/*.c)': [],
};

test('what a CMake script reads or searches for is an input', (t) => {
  const dir = tempFolder(t, { 'lib/a.c': '', 'lib/version.conf': '', 'app/own.conf': '' });
  for (const [script, expected] of Object.entries(CASES)) {
    writeFiles(dir, {
      'app/CMakeLists.txt': cmake(script),
      'out/CMakeCache.txt': `CMAKE_HOME_DIRECTORY:INTERNAL=${dir}/app\n`,
    });
    const found = lookedUpByCMake(join(dir, 'out'), [join(dir, 'lib/a.c')]);
    assert.deepEqual(
      found.map((path) => relative(dir, path)),
      expected,
      script,
    );
  }
});

test('a damaged script, or one whose values multiply, gives a bounded answer', () => {
  const { pick, mutate } = seeded();
  const multiplying = `set(A 1 2 3)\n${'set(A @{A}@{A}@{A})\n'.repeat(3)}file(GLOB s @{A}@{A}@{A}/*)`;
  for (let round = 0; round < rounds(100); round++) {
    const script = mutate(cmake(pick([...Object.keys(CASES), multiplying])), ['(', ')', '"', '${', '}']);
    assert.ok(lookupsIn(String(script), new Map()).length < 1000);
  }
});

test('a pattern or a listing changes with the names that count, and with nothing else', async (t) => {
  const dir = tempFolder(t, { 'lib/a.c': '' });
  const changes = async (input, files) => {
    const [before] = await hashFile(input);
    writeFiles(dir, files);
    return (await hashFile(input))[0] !== before;
  };
  const [pattern, listing] = [join(dir, 'lib/**/*.c'), listingOf(join(dir, 'lib'))];
  assert.equal(await changes(pattern, { 'lib/a.c': 'edited', 'lib/a.h': '', 'lib/build/b.c': '' }), false);
  assert.equal(await changes(pattern, { 'lib/deep/b.c': '' }), true);
  assert.equal(
    await changes(listing, { 'lib/a.c': '', 'lib/a.c~': '', 'lib/NOTES.md': '', 'lib/__pycache__/x': '' }),
    false,
  );
  for (const name of ['Kconfig.new', 'new.yaml', 'new.h', 'folder/file'])
    assert.equal(await changes(listing, { [`lib/${name}`]: '' }), true, name);
});

test('an escaped quote or a lone parenthesis hides none of the commands after it', () => {
  for (const before of [
    String.raw`add_definitions(-DNAME=\"meter\")`,
    String.raw`message(open\()`,
    'string(REGEX MATCH [=[\\( "]=] found text)',
    '#[[ file(READ "old.txt" text) ]]',
  ])
    assert.deepEqual(
      lookupsIn(`${before}\nfile(READ "key.pem" key)\nfile(STRINGS [[version.txt]] version)\n`, new Map()),
      ['key.pem', 'version.txt'].map((path) => ({ wants: 'content', path })),
      before,
    );
});
