// Finds the names that a query means: as it is spelt, as it may have been meant, and by its words.
import { misspellingsOf } from '../../formats/text/nearest';
import { rank } from '../../formats/text/search';
import type { Reference } from '../reference/reference';
import type { Kind } from './match';

export interface Found {
  kind: Kind;
  name: string;
}

const MOST_OF_A_KIND = 4;

/** Some of them may not be defined. */
export function asSpelt(query: string, kinds: Kind[], reference: Reference): Found[] {
  const found = kinds.flatMap((kind) =>
    [...new Set(kind.spellings(query, () => reference.of(kind.subject).names))].map((name) => ({
      kind,
      name,
    })),
  );
  // `blinky` is a sample before it is CONFIG_BLINKY.
  const isGuessed = ({ name }: Found): boolean => !name.includes(query) && !query.includes(name);
  return [...found.filter((each) => !isGuessed(each)), ...found.filter(isGuessed)];
}

export function misspelt(query: string, kinds: Kind[], reference: Reference): Found[] {
  return kinds
    .flatMap((kind) => {
      const { tables } = reference.of(kind.subject);
      const wanted = kind.spellings(query, () => []).at(-1) ?? query;
      return tables.flatMap(({ names }) => misspellingsOf(wanted, names)).map((near) => ({ kind, ...near }));
    })
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3);
}

/** Among several kinds, no one takes all the places. */
export function byWords(query: string, kinds: Kind[], reference: Reference, count: number): Found[] {
  const tables = kinds.flatMap((kind) => reference.of(kind.subject).tables.map((table) => ({ kind, table })));
  const found: Found[] = [];
  const ranked = rank(
    query,
    tables.map(({ table }) => table.texts),
  );
  for (const { list, row, score } of ranked) {
    const { kind, table } = tables[list] ?? {};
    const name = table?.names[row];
    if (found.length === count || score < (ranked[0]?.score ?? 0) * 0.4) break;
    const alike = found.filter((other) => other.kind === kind);
    if (!kind || !name || alike.some((other) => other.name === name)) continue;
    if (kinds.length === 1 || alike.length < MOST_OF_A_KIND) found.push({ kind, name });
  }
  return found;
}
