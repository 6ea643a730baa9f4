// Looks a name up in the migration guides and release notes that come with Zephyr.

import { basename, join } from 'node:path';
import { didYouMean, nearest } from '../../formats/text/nearest';
import { clip } from '../../formats/text/text';
import { listFolder, readOrEmpty } from '../../system/files';
import { releaseOf } from '../../system/zephyr-version';

/** A paragraph, a list item or a table row that tells of a change. */
interface Note {
  where: string;
  text: string;
}

const TELLS_OF_CHANGE =
  /renam|replac|remov|deprecat|\bmov(ed|ing)|merged|dropped|favou?r|instead|supersed|\buse\b|\bnow\b|chang|[-=]>|\|.*\|| - |` \(:[ck]/i;
const STARTS_NOTE = /^\s*($|\* |\||\+[-=])/;
const QUOTED = /``(.+?)``|:[\w:-]+:`~?(.+?)(?:\s*<.*>)?`/g;

/** As code spells it: a function without its brackets, and a header as it is included. */
const plainName = (quoted: string): string => quoted.replace(/^(#include )?<|>$|\(\)$|^include\/|=.*$/g, '');

const namesIn = (text: string): string[] =>
  [...text.matchAll(QUOTED)].map(([, literal, role]) => plainName(literal ?? role ?? ''));

/** The migration guides first, and the newest of each kind first. */
function documents(zephyrBase: string): string[] {
  const dir = join(zephyrBase, 'doc/releases');
  const names = listFolder(dir)
    .map(({ name }) => name)
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return ['migration-guide-', 'release-notes-'].flatMap((kind) =>
    names.flatMap((name) => (name.startsWith(kind) ? join(dir, name) : [])),
  );
}

/** The guide to this version. A release already holds an empty one for the next. */
export function migrationGuide(zephyrBase: string): string | undefined {
  const guides = documents(zephyrBase).filter((file) => basename(file).startsWith('migration-guide-'));
  const version = releaseOf(zephyrBase)?.join('.');
  return guides.find((file) => file.endsWith(`-${version}.rst`)) ?? guides[0];
}

function notesOn(name: string, zephyrBase: string): Note[] {
  return documents(zephyrBase).flatMap((file) => {
    const whole = readOrEmpty(file);
    const lines = whole.includes(name) ? whole.split(/\r?\n/) : [];
    return lines.flatMap((line, index) => {
      // The lists of closed issues name many things in passing.
      if (!line.includes(name) || /^[*-] :github:/.test(line) || !namesIn(line).includes(name)) return [];
      const start = lines.findLastIndex((other, at) => at <= index && STARTS_NOTE.test(other));
      const end = lines.findIndex((other, at) => at > index && STARTS_NOTE.test(other));
      const text = lines
        .slice(Math.max(start, 0), end < 0 ? undefined : end)
        .join(' ')
        .replace(/\s+/g, ' ')
        .trim();
      return TELLS_OF_CHANGE.test(text) ? { where: `${file}:${index + 1}`, text } : [];
    });
  });
}

/** From the sentence that has the name on. */
function quote({ where, text }: Note, name: string): string {
  const plain = text.replace(/\s*\(:github:.*?\)/g, '').replace(QUOTED, '$1$2');
  const start = plain.lastIndexOf('. ', plain.indexOf(name));
  return `${where} says: "${clip(plain.slice(start < 0 ? 0 : start + 2).replace(/^\* /, ''), 260)}"`;
}

/** The names that a note lists together with `name`. They were changed too, so none of them is its replacement. */
function listedWith(name: string, text: string): string[] {
  const lists: string[][] = [];
  let end = 0;
  for (const { 0: quoted, index } of text.matchAll(QUOTED)) {
    if (end === 0 || !/^,? (and |or )?$/.test(text.slice(end, index))) lists.push([]);
    lists.at(-1)?.push(...namesIn(quoted));
    end = index + quoted.length;
  }
  return lists.find((list) => list.includes(name)) ?? [];
}

function likeness(one: string, other: string): number {
  const words = (name: string): string[] => name.toLowerCase().split(/[^a-z\d]+/);
  const [ones, others] = [words(one), words(other)];
  const shared = ones.filter((word) => others.some((each) => each.startsWith(word) || word.startsWith(each)));
  return shared.length / Math.max(ones.length, others.length);
}

/**
 * What the notes say of a name that is gone. `exists` tells the names of its sort that are there now,
 * and the one of those in a note that is most like the old name is taken as the new one.
 */
export function adviseRename(
  name: string,
  exists: (name: string) => boolean,
  zephyrBase: string,
  inFull = (newName: string): string => newName,
): string | undefined {
  const notes = notesOn(name, zephyrBase);
  if (!notes[0] || exists(name)) return undefined;
  const [best] = notes
    .flatMap((note) => {
      const names = namesIn(note.text);
      const fellows = listedWith(name, note.text);
      const position = names.indexOf(name);
      // The new name nearly always follows the old one.
      const score = (other: string, index: number): number =>
        likeness(name, other) + (index > position ? 0.5 / (index - position + 3) + 0.3 : 0);
      return names.flatMap((other, index) =>
        !fellows.includes(other) && exists(other) ? { note, other, score: score(other, index) } : [],
      );
    })
    .sort((a, b) => b.score - a.score);
  return best
    ? `Use ${inFull(best.other)}. ${quote(best.note, name)}`
    : `This Zephyr no longer has it. ${quote(notes[0], name)}`;
}

/** For a name that is none of `known`: what Zephyr renamed it to, or else the nearest ones, each behind `prefix`. */
export const adviseUnknownName = (
  name: string,
  known: string[],
  zephyrBase: string,
  prefix = '',
): string | undefined =>
  adviseRename(name, (other) => known.includes(other), zephyrBase) ??
  didYouMean(nearest(name, known).map((other) => prefix + other));

/** What the newest migration guide that names it says of a function or macro that is still there. */
export function adviseChangedCall(name: string, zephyrBase: string): string | undefined {
  const note = notesOn(name, zephyrBase).find(({ text }) => /argument|parameter|signature/i.test(text));
  return note && quote(note, name);
}

/** The newest note that tells of a change to `name`, and the other names in it, the likest first. */
export function noteOfChange(
  name: string,
  zephyrBase: string,
): { quote: string; names: string[] } | undefined {
  const [note] = notesOn(name, zephyrBase);
  const names = namesIn(note?.text ?? '').sort((a, b) => likeness(name, b) - likeness(name, a));
  return note && { quote: quote(note, name), names };
}
