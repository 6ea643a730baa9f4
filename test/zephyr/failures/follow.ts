// Ways to follow a hint. Each takes what it needs from the diagnostic alone, and may give arguments for the next build.
import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../support/sandbox';

function said(hint, pattern) {
  const found = pattern.exec(hint);
  assert.ok(found, `${pattern} is not in: ${hint}`);
  return found.slice(1);
}

function changeLine({ file, line }, change) {
  const lines = readFileSync(file, 'utf8').split('\n');
  lines[line - 1] = change(lines[line - 1]);
  writeFileSync(file, lines.join('\n'));
}

const asLines = (options) => `${options.replaceAll(' and ', '\n')}\n`;

/** `lead` is the word before the options, in a hint that offers several ways. */
export const setOptions =
  (lead = 'Set') =>
  ({ hint }, app) => {
    const [options, file] = said(
      hint,
      new RegExp(`${lead} (CONFIG_\\w+=\\w+(?: and \\S+)*) in (\\S+\\.conf)`),
    );
    appendFileSync(join(app, file), asLines(options));
  };

export const addToOverlay = ({ hint }, app) => {
  const [text, file] = said(hint, /(&\w+ \{.*\};) in (\S+\.overlay)/);
  appendFileSync(join(app, file), `${text}\n`);
};

export const takeFirstWay = (diagnostic) =>
  changeLine(diagnostic, () => asLines(said(diagnostic.hint, /on this board: ([^;.]+)/)[0]));

const newName = (hint) => said(hint, /(?:Use(?: one of:)?|Did you mean) ([\w@/.,-]*\w)/)[0];

export const rename = (old) => (diagnostic) =>
  changeLine(diagnostic, (line) => line.replace(old, newName(diagnostic.hint)));

export const useBoard = ({ hint }) => ({ board: newName(hint) });

export const passOption = ({ hint }) => ({ extra_args: said(hint, /Pass (-D\S+) in extra_args/)[0] });

export const includeHeader = ({ file, hint }) =>
  writeFileSync(file, `${said(hint, /(#include <.*>)/)[0]}\n${readFileSync(file, 'utf8')}`);

/** In place of `west update`, the workspace has the module's folder already. One that it lacks cannot be followed. */
export function addModule({ hint }, app) {
  const [entry, path, file, line] = said(hint, /"(- \{.*path: (\S+) \})" to projects at (.+):(\d+),/);
  if (!existsSync(join(app, '../..', path))) return 'unfollowed';
  changeLine({ file, line }, (text) => `${text}\n    ${entry}`);
  return undefined;
}

/** For a hint that leaves a choice to the user: an edit of the line that the diagnostic names. */
export const editLine = (from, to) => (diagnostic) =>
  changeLine(diagnostic, (line) => line.replace(from, to));

export const writeInApp = (files) => (_diagnostic, app) => void writeFiles(app, files);

/** Fills the hint's pattern for a partition with `[offset, size]` for each label. */
export function partitionsAsHinted({ hint }, layout) {
  const [pattern, label] = said(hint, /(&\w+ \{ partitions .*?(\w+): partition@OFFSET.*?\}; \}; \};)/);
  return Object.entries(layout)
    .map(([name, [offset, size]]) =>
      pattern
        .replace(label, name)
        .replace('@OFFSET', `@${offset.toString(16)}`)
        .replace('OFFSET SIZE', `${offset} ${size}`),
    )
    .join('\n');
}
