import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import YAML from 'yaml';
import { toValue } from '../../src/formats/yaml/node';
import { parseYaml } from '../../src/formats/yaml/parse';
import { pythonOf } from '../../src/zephyr/setup/python';
import { findWest } from '../../src/zephyr/west';
import { findWorkspace } from '../../src/zephyr/workspace';
import { rounds, seeded } from '../support/fuzz';
import { CORPUS, needsCorpus, needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';

const reference = (text) => YAML.parse(text, { merge: true, logLevel: 'error', maxAliasCount: -1 });
const ours = (text) => toValue(parseYaml(text));

function attempt(read, text) {
  try {
    return { value: read(text) };
  } catch {
    return undefined;
  }
}

/** Zephyr's own parser, which unlike the reference takes a quoted text that goes on without indentation. */
function pyYaml(text) {
  const project = { dir: ZEPHYR_WORKSPACE, workspace: ZEPHYR_WORKSPACE };
  const python = pythonOf(findWest(project, findWorkspace({ project })));
  const script = 'import json, sys, yaml; print(json.dumps(yaml.safe_load(sys.stdin)))';
  return JSON.parse(execFileSync(python, ['-c', script], { input: text, stdio: 'pipe' }));
}

function compareFiles(t, folders, isWanted, secondOpinion = reference) {
  const files = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter(isWanted);
  for (const file of files) {
    const text = readFileSync(file, 'utf8');
    assert.deepEqual(attempt(ours, text), attempt(reference, text) ?? attempt(secondOpinion, text), file);
  }
  assert.ok(files.length > 50);
  t.diagnostic(`${files.length} files`);
}

test('the board and SoC files of the corpus read as the reference parser reads them', needsCorpus, (t) => {
  compareFiles(t, [join(CORPUS, 'boards')], (file) => /\.ya?ml$/.test(file));
});

test('so do those of a real Zephyr tree, and its test scenarios', needsZephyr, (t) => {
  const folders = ['boards', 'soc', 'tests', 'samples'].map((name) => join(ZEPHYR_WORKSPACE, 'zephyr', name));
  compareFiles(t, folders, (file) => /\.ya?ml$/.test(file), pyYaml);
});

test('whatever the reference parser writes, in any style, reads back the same', () => {
  const { below, pick } = seeded();
  const text = () =>
    Array.from({ length: below(12) }, () =>
      pick(['word', 'no', '1', ' ', ' ', '\n', ...'#:-,[{"\'\\&*']),
    ).join('');
  const many = (make) => Array.from({ length: below(4) }, make);
  const map = (depth) =>
    Object.fromEntries(many(() => [text().replaceAll('\n', '').slice(0, 12), value(depth - 1)]));
  const value = (depth) =>
    pick([
      text,
      () => below(999),
      ...(depth > 0 ? [() => many(() => value(depth - 1)), () => map(depth)] : []),
    ])();
  for (let round = 0; round < rounds(3000); round++) {
    const written = YAML.stringify(map(3), {
      collectionStyle: pick(['block', 'flow']),
      defaultKeyType: 'PLAIN',
      defaultStringType: pick(['PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_FOLDED', 'BLOCK_LITERAL']),
      indentSeq: pick([true, false]),
      lineWidth: pick([0, 40]),
    });
    const expected = attempt(reference, written);
    if (expected) assert.deepEqual(attempt(ours, written), expected, JSON.stringify(written));
  }
});
