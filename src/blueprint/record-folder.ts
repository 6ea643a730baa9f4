import { basename, join, sep } from 'node:path';
import { FormatError } from '../formats/format-error';
import type { JsonDocument } from '../formats/json/document';
import { isObject, type JsonObject } from '../formats/json/value';
import { suggest } from '../formats/text/nearest';
import { Failure } from '../system/failure';
import { listFolder } from '../system/files';
import { forEachPaced } from '../system/pace';
import { quoteValue, textOf } from './fields';
import { type Problem, readDocument, toProblem } from './files';

/** Comparing an id with more than these would hold up other requests. */
const IDS_COMPARED = 500;

/** The plugin archives a record as ID-TIME.json. Ids end in times too, so this matches each dash where a time may start. */
const BEFORE_TIME = /-(?=\d{4}[\dTZ:._+-]{4,}$)/g;

/** For each id, the files that may hold it by their names, newest first. */
function copiesById(files: string[]): Map<string, string[]> {
  const copies = files.flatMap((file) => {
    const name = basename(file, '.json');
    // A file that was moved here by hand has no time after its id.
    const idEnds = [name.length, ...[...name.matchAll(BEFORE_TIME)].map(({ index }) => index)];
    return idEnds.map((end) => ({ file, id: name.slice(0, end), time: name.slice(end).replace(/\D/g, '') }));
  });
  const byId = new Map<string, string[]>();
  for (const { id, file } of copies.sort((a, b) => (a.time < b.time ? 1 : -1))) {
    if (!byId.has(id)) byId.set(id, []);
    byId.get(id)?.push(file);
  }
  return byId;
}

/** The name that a file had before the plugin's hooks, or its skills, archived it. */
const nameBeforeArchiving = (file: string): string =>
  basename(file, '.json').replace(/-(\d{4}-\d\d-\d\dT[\d:.-]+Z?|\d{8}-\d{6})$/, '');

/** One kind of record. */
export interface Collection<View extends object = object> {
  noun: string;
  folder: string;
  archives: string[];
  /** The record as a tool shows it. Throws a FormatError for one that makes no sense. */
  describe(record: JsonObject, inDetail?: boolean): View;
}

export interface Stored {
  id: string;
  file: string;
  document: JsonDocument<JsonObject>;
  archived: boolean;
}

export interface Listing {
  records: Map<string, Stored>;
  problems: Problem[];
}

export const isFileName = (id: string): boolean => /^[^./\\\0][^/\\\0]{0,199}$/.test(id) && id !== 'index';

function recordFiles(folder: string): string[] {
  return listFolder(folder)
    .filter(({ name }) => name.endsWith('.json') && !name.startsWith('.') && name !== 'index.json')
    .map(({ name }) => folder + sep + name);
}

/** The files of one collection. It lists each folder once, so make a new one for each call. */
export class RecordFolder {
  private listing: Listing | undefined;
  private archive: Map<string, string[]> | undefined;

  constructor(
    private readonly root: string,
    private readonly collection: Collection,
  ) {}

  fileFor(id: string): string {
    return join(this.root, this.collection.folder, `${id}.json`);
  }

  /** Those of the records that are not archived. */
  files(): string[] {
    return recordFiles(join(this.root, this.collection.folder));
  }

  /** `unnamedId` is the id of a record that holds none. */
  read(file: string, unnamedId = basename(file, '.json')): Stored | undefined {
    const document = readDocument(file, (value) => {
      if (!isObject(value)) throw new FormatError('it is not a JSON object');
      this.collection.describe(value);
      return value;
    });
    return document && { id: textOf(document.value.id) ?? unnamedId, file, document, archived: false };
  }

  /** Every record that is not archived. */
  async list(): Promise<Listing> {
    if (this.listing) return this.listing;
    const records = new Map<string, Stored>();
    const problems: Problem[] = [];
    await forEachPaced(this.files(), (file) => {
      try {
        const stored = this.read(file);
        if (!stored) return;
        const twin = records.get(stored.id);
        const [kept, copy] = !twin || file === this.fileFor(stored.id) ? [stored, twin] : [twin, stored];
        records.set(stored.id, kept);
        if (copy) {
          const error = `${copy.file} has the id of ${kept.file}, and is ignored. Change its id or remove it.`;
          problems.push({ file: copy.file, code: 'STATE_DAMAGED', error });
        }
      } catch (error) {
        problems.push(toProblem(file, error));
      }
    });
    this.listing = { records, problems };
    return this.listing;
  }

  /** Also finds a record in a file of another name, and the newest archived copy. */
  async find(id: string): Promise<Stored | undefined> {
    const named = isFileName(id) ? this.read(this.fileFor(id)) : undefined;
    return named?.id === id ? named : ((await this.list()).records.get(id) ?? this.findArchived(id));
  }

  async notFound(id: string): Promise<Failure> {
    const { noun, folder } = this.collection;
    const { records, problems } = await this.list();
    const unreadable = problems[0] ? ` It may be in an unreadable file, such as ${problems[0].file}.` : '';
    const newest = [...records.keys()].slice(-IDS_COMPARED);
    const hint = records.size > 0 ? suggest(id, newest) : 'Call without an id to list them.';
    return new Failure(
      'NOT_FOUND',
      `There is no ${noun} ${quoteValue(id)} in ${join(this.root, folder)}. ${hint}${unreadable}`,
    );
  }

  /** Every record, and the newest copy of each one that is only in the archive. */
  async listWithArchived(): Promise<Listing> {
    const current = await this.list();
    const records = new Map(current.records);
    const problems = [...current.problems];
    // Of two copies of one record, the newer has the later name.
    await forEachPaced(this.archivedFiles().reverse(), (file) => {
      try {
        const name = nameBeforeArchiving(file);
        const stored = name === 'index' ? undefined : this.read(file, name);
        if (stored && !records.has(stored.id)) records.set(stored.id, { ...stored, archived: true });
      } catch (error) {
        problems.push(toProblem(file, error));
      }
    });
    return { records, problems };
  }

  archivedCopies(id: string): string[] {
    this.archive ??= copiesById(this.archivedFiles());
    return this.archive.get(id) ?? [];
  }

  private archivedFiles(): string[] {
    return this.collection.archives.flatMap((name) => recordFiles(join(this.root, name)));
  }

  private findArchived(id: string): Stored | undefined {
    for (const file of this.archivedCopies(id)) {
      const stored = this.read(file, id);
      if (stored?.id === id) return { ...stored, archived: true };
    }
    return undefined;
  }
}
