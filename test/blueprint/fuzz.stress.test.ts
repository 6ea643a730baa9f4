import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyQueue } from '../../src/blueprint/apply';
import { gapMeasure, pdcaStatus, pipelineProgress } from '../../src/blueprint/status';
import { FormatError } from '../../src/formats/format-error';
import { parseDocument, printDocument } from '../../src/formats/json/document';
import { parseList, printWithItem } from '../../src/formats/json/list';
import { locateProject } from '../../src/system/project';
import { rounds, seeded } from '../support/fuzz';
import { pluginEntry, QUEUE, sampleProject, snapshot } from './project';

const ODD_VALUES = [null, '', 0, -1, 1.5, 1e300, true, 'act', 'constructor', [], [null], {}, { status: [] }];
const noGates = () => [];

test('a document survives being parsed and printed', () => {
  const { mutate } = seeded();
  const sample =
    '{"a": [12345678901234567891, -1.25e-7, 0.12345678901234567], "b": "x\\" 12345678901234567891"}';
  assert.match(printDocument(parseDocument(sample)), /^ {4}12345678901234567891,$/m);
  for (let round = 0; round < rounds(3000); round++) {
    const text = mutate(sample, ['"', '\\', '9999999999999999', ',', '[']).toString();
    try {
      const printed = printDocument(parseDocument(text));
      assert.equal(JSON.stringify(JSON.parse(printed)), JSON.stringify(JSON.parse(text)));
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      assert.throws(() => JSON.parse(text));
    }
  }
});

test('a list reads the same, whichever was read before it', () => {
  const { mutate, pick } = seeded();
  const outcome = (...args) => {
    try {
      return parseList(...args).items;
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      return [error.message, error.line];
    }
  };
  const lists = ['[]', ' [\n]\n', '[1]', '[\r\n\t{"a": "]"},\r\n\t[2] ]\r\n'].map((text) => parseList(text));
  assert.deepEqual(outcome('[1,]', lists[2]), outcome('[1,]'));
  for (let round = 0; round < rounds(3000); round++) {
    const [list, item] = [pick(lists), pick(ODD_VALUES)];
    const longer = printWithItem(list, item);
    assert.deepEqual(JSON.parse(longer), [...list.items, item]);
    for (const text of [longer, mutate(longer, [',', ']', '[', '0']).toString()])
      assert.deepEqual(outcome(text, list), outcome(text), text);
  }
});

test('whatever the files hold, reads show what applying the queue then leaves', async (t) => {
  const { below, pick } = seeded();
  const project = sampleProject(t);
  const located = locateProject({ project: project.dir });
  const samples = snapshot(project.root);
  const spoil = (value) => {
    if (below(25) === 0) return pick(ODD_VALUES);
    if (Array.isArray(value)) return value.map(spoil);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, field]) => (below(15) ? [[key, spoil(field)]] : [])),
    );
  };
  const anyEntry = () =>
    pluginEntry(
      below(2)
        ? {
            cycle_id: 'sleep-current',
            phase: pick(['plan', 'do', 'check', 'act']),
            status: pick([null, null, 'completed']),
          }
        : {
            run_id: 'sensor-driver',
            action: pick(['advance', 'complete_phase', 'fail_phase', 'pause', 'resume']),
          },
    );
  const read = async () => {
    const args = [{ offset: 0 }, located, { gatesOf: () => noGates }];
    const answers = [await pdcaStatus(...args), await pipelineProgress(...args), await gapMeasure(...args)];
    assert.doesNotMatch(JSON.stringify(answers), /INTERNAL_ERROR/);
    return answers.map(({ data }) => Object.values(data)[0].map((view) => ({ ...view, pending_updates: 0 })));
  };
  for (let round = 0; round < rounds(100); round++) {
    const files = Object.entries(samples).map(([name, text]) => [
      name,
      JSON.stringify(spoil(JSON.parse(text))),
    ]);
    project.write({
      ...Object.fromEntries(files),
      [QUEUE]: Array.from({ length: 6 }, () => spoil(anyEntry())),
    });
    const before = await read();
    assert.doesNotMatch(JSON.stringify(await applyQueue(located, noGates)), /INTERNAL_ERROR/);
    assert.deepEqual(await read(), before, `round ${round}`);
  }
});
