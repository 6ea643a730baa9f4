// Finds the names that a query means: as it is spelt, as it may have been meant, and by its words.
import { misspellingsOf } from '../../formats/text/nearest';
import { score } from '../../formats/text/search';
import type { Reference } from '../reference/reference';
import { usesInSamples } from '../reference/samples';
import type { Kind } from './kind';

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

export function misspelt(query: string, kinds: Kind[], reference: Reference): (Found & { edits: number })[] {
  return kinds
    .flatMap((kind) => {
      const { tables } = reference.of(kind.subject);
      const wanted = kind.spellings(query, () => []).at(-1) ?? query;
      return tables.flatMap(({ names }) => misspellingsOf(wanted, names)).map((near) => ({ kind, ...near }));
    })
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3);
}

/** What samples use comes before what only a driver does. Among several kinds, no one takes all the places. */
export function byWords(query: string, kinds: Kind[], reference: Reference, count: number): Found[] {
  const tables = kinds.flatMap((kind) => reference.of(kind.subject).tables.map((table) => ({ kind, table })));
  const uses = usesInSamples(reference);
  const ranked = score(
    query,
    tables.map(({ table }) => table.texts),
  )
    .flatMap((scored) => {
      const { kind, table } = tables[scored.list] ?? {};
      const name = table?.names[scored.row] ?? '';
      const fame = Math.min(Math.log2(1 + (Object.hasOwn(uses, name) ? (uses[name] ?? 0) : 0)), 4);
      return kind ? { kind, name, worth: scored.score * (1 + fame / 8) } : [];
    })
    .sort((a, b) => b.worth - a.worth);
  const found: Found[] = [];
  for (const { kind, name, worth } of ranked) {
    if (found.length === count || worth < (ranked[0]?.worth ?? 0) * 0.3) break;
    const alike = found.filter((other) => other.kind === kind);
    const hasRoom = kinds.length === 1 || alike.length < MOST_OF_A_KIND;
    if (hasRoom && !alike.some((other) => other.name === name)) found.push({ kind, name });
  }
  return found;
}
