// One index of the names that Zephyr, its modules and the user's apps define. It serves `lookup` and the diagnostics.
import { searchText } from '../../formats/text/search';
import { digest } from '../../system/digest';
import type { Project } from '../../system/project';
import { NotingReader } from './reading';
import { type Root, zephyrRoot } from './roots';
import { recall, remember } from './store';

export interface IndexEntry<Source> {
  name: string;
  /** What a search in plain words reads. An entry without a summary is found by its name alone. */
  summary?: string;
  keywords?: string;
  /** The facts, or where to read them. */
  source: Source;
}

/** One kind of name, and how its files are read. */
export interface NameKind<Source> {
  kind: string;
  entriesIn(roots: Root[], reading: NotingReader, zephyrBase: string): IndexEntry<Source>[];
}

/** Entries as columns, which load several times faster than objects. */
interface Table {
  names: string[];
  texts: string[];
  sourceOf: number[];
  /** As JSON, each one once. */
  sources: string[];
}

function tableOf(entries: IndexEntry<unknown>[]): Table {
  const numbers = new Map<unknown, number>();
  for (const { source } of entries) if (!numbers.has(source)) numbers.set(source, numbers.size);
  return {
    names: entries.map(({ name }) => name),
    texts: entries.map(({ name, summary, keywords }) =>
      summary === undefined ? '' : searchText(name, summary, keywords),
    ),
    sourceOf: entries.map(({ source }) => numbers.get(source) ?? 0),
    sources: [...numbers.keys()].map((source) => JSON.stringify(source)),
  };
}

/** The entries of one subject. */
export class Index<Source> {
  constructor(readonly tables: Table[]) {}

  get names(): string[] {
    return ([] as string[]).concat(...this.tables.map(({ names }) => names));
  }

  has(name: string): boolean {
    return this.tables.some(({ names }) => names.includes(name));
  }

  /** Zephyr's first. */
  sourcesOf(name: string): Source[] {
    const found: Source[] = [];
    for (const { names, sourceOf, sources } of this.tables)
      for (let row = names.indexOf(name); row >= 0; row = names.indexOf(name, row + 1))
        found.push(JSON.parse(sources[sourceOf[row] ?? 0] ?? 'null'));
    return found;
  }
}

/** Make one for each call: it checks a subject's files for changes the first time that it is asked for it. */
export class Reference {
  private readonly indexes = new Map<NameKind<unknown>, Index<unknown>>();

  constructor(
    readonly zephyrBase: string,
    /** The modules and apps. */
    readonly others: Root[],
    /** Whose state folder keeps the index. */
    private readonly project?: Project,
  ) {}

  get roots(): Root[] {
    return [zephyrRoot(this.zephyrBase), ...this.others];
  }

  of<Source>(subject: NameKind<Source>): Index<Source> {
    // Zephyr's own part is by far the larger, and an edit to an app leaves it as it is.
    const index =
      this.indexes.get(subject) ??
      new Index([
        this.table(subject, 'zephyr', [zephyrRoot(this.zephyrBase)]),
        this.table(subject, 'others', this.others),
      ]);
    this.indexes.set(subject, index);
    return index as Index<Source>;
  }

  /** What `make` gives, made again only when `key` or a file that it read has changed. */
  kept<T>(name: string, key: string, make: (reading: NotingReader) => T): T {
    const fullName = `${name}-${digest(this.zephyrBase)}`;
    const reading = new NotingReader();
    return (
      recall<T>(this.project, fullName, key) ?? remember(this.project, fullName, key, reading, make(reading))
    );
  }

  private table(subject: NameKind<unknown>, part: string, roots: Root[]): Table {
    return this.kept(`${subject.kind}-${part}`, digest(JSON.stringify(roots)), (reading) =>
      tableOf(subject.entriesIn(roots, reading, this.zephyrBase)),
    );
  }
}
