import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseCMakeCache } from '../../src/system/cmake-cache';
import { rounds, seeded } from '../support/fuzz';

test('every entry is found among comments, with either line ending', () => {
  const { below, pick } = seeded();
  const values = ['', 'qemu_cortex_m3', 'C:/my work/addr2line.exe', '-DA:STRING=b;c'];
  const others = ['', '# OLD:STRING=x', '//HELP:PATH=y', 'NAME_0-ADVANCED:INTERNAL=1'];
  for (let round = 0; round < rounds(50); round++) {
    const wanted = new Map(Array.from({ length: below(9) }, (_, index) => [`NAME_${index}`, pick(values)]));
    const lines = [...wanted].flatMap(([name, value]) => [pick(others), `${name}:STRING=${value}`]);
    assert.deepEqual(parseCMakeCache(lines.join(pick(['\n', '\r\n']))), wanted);
  }
});
