// Follows docs/tutorial.md: writes its files, runs its commands, and looks for the output that it shows.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { splitWords } from '../src/formats/text/words';
import { findProgram } from '../src/system/programs';
import { runCli } from './support/client';
import { ZEPHYR_WORKSPACE } from './support/needs';
import { hasModule } from './support/real-zephyr';
import { ROOT, tempFolder, writeFiles } from './support/sandbox';

const PAGE = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
const BLOCKS = [...PAGE.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => ({
  language,
  text,
}));
const squeezed = (text) => text.replace(/\s+/g, ' ').trim();

/** As `setup` leaves it, so that it finds nothing to download. */
function downloadedWorkspace(t) {
  const dir = tempFolder(t, { 'ws/.west/config': '[manifest]\npath = zephyr\nfile = west.yml\n' });
  for (const name of ['zephyr', 'modules']) symlinkSync(join(ZEPHYR_WORKSPACE, name), join(dir, 'ws', name));
  return dir;
}

test('the tutorial works as it is written', hasModule('modules/hal/nordic', 'boards/nordic'), async (t) => {
  const top = downloadedWorkspace(t);
  const workspace = join(top, 'ws');
  let lastFile = '';

  async function run(command, shown) {
    const [program, ...words] = splitWords(command);
    if (program === 'cd') return assert.deepEqual(words, ['ws']);
    const { status, stdout, stderr } = await runCli(words[0] === 'setup' ? top : workspace, [
      ...words,
      '--west',
      findProgram('west'),
    ]);
    const printed = stdout + stderr;
    assert.equal(status, shown.includes('verdict: failed') ? 1 : 0, `${command}\n${printed}`);
    for (const part of shown.flatMap((line) => line.split('…')))
      assert.ok(
        squeezed(printed.replaceAll(top, '')).includes(squeezed(part)),
        `${command} does not print "${part}":\n${printed}`,
      );
  }

  for (const { language, text } of BLOCKS) {
    if (language === 'sh') for (const command of text.trim().split('\n')) await run(command, []);
    else if (language === 'console')
      for (const [command, ...shown] of text
        .split(/^\$ /m)
        .slice(1)
        .map((each) => each.trim().split('\n')))
        await run(command, shown);
    else if (language === 'diff') {
      const [before, after] = text.split('\n').map((line) => line.slice(1));
      writeFiles(workspace, {
        [lastFile]: readFileSync(join(workspace, lastFile), 'utf8').replace(before, after),
      });
    } else {
      [, lastFile] = /^(?:#|\/\/) (\S+)/.exec(text);
      writeFiles(workspace, { [lastFile]: text });
    }
  }
});
