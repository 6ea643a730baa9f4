import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lookupsIn } from '../../src/formats/build-tools/cmake-script';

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
