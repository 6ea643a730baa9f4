import { basename, join } from 'node:path';
import { FormatError } from '../formats/format-error';
import { isObject, type JsonObject } from '../formats/json';
import type { JsonDocument } from '../formats/json-document';
import { suggest } from '../formats/nearest';
import { Failure } from '../system/failure';
import { listFolder } from '../system/files';
import { quote, textOf } from './fields';
import { type Problem, readDocument, toProblem } from './files';

const ARCHIVE_TIME = /-(\d{8}[-T]?\d{6}Z?|\d{4}-\d\d-\d\dT[\d:.-]+Z?|\d{10,13})$/;

/** One kind of record. */
export interface Collection {
  noun: string;
  folder: string;
  archives: string[];
  /** The record as a tool shows it. Throws a FormatError for one that makes no sense. */
  describe(record: JsonObject, inDetail?: boolean): JsonObject;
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
    .map(({ name }) => join(folder, name));
}

/** The files of one collection. It lists each folder once, so make a new one for each call. */
export class Shelf {
  private listing: Listing | undefined;
  private archive: Map<string, string> | undefined;

  constructor(
    private readonly root: string,
    private readonly collection: Collection,
  ) {}

  fileFor(id: string): string {
    return join(this.root, this.collection.folder, `${id}.json`);
  }

  read(file: string, archived = false): Stored | undefined {
    const document = readDocument(file, (value) => {
      if (!isObject(value)) throw new FormatError('it is not a JSON object');
      this.collection.describe(value);
      return value;
    });
    const name = basename(file, '.json');
    const id = textOf(document?.value.id) ?? (archived ? name.replace(ARCHIVE_TIME, '') : name);
    return document && { id, file, document, archived };
  }

  /** Every record that is not archived. */
  list(): Listing {
    if (this.listing) return this.listing;
    const records = new Map<string, Stored>();
    const problems: Problem[] = [];
    for (const file of recordFiles(join(this.root, this.collection.folder))) {
      try {
        const stored = this.read(file);
        if (!stored) continue;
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
    }
    this.listing = { records, problems };
    return this.listing;
  }

  /** Also finds a record in a file of another name, and the newest archived copy. */
  find(id: string): Stored | undefined {
    const named = isFileName(id) ? this.read(this.fileFor(id)) : undefined;
    return named?.id === id ? named : (this.list().records.get(id) ?? this.findArchived(id));
  }

  notFound(id: string): Failure {
    const { noun, folder } = this.collection;
    const { records, problems } = this.list();
    const unreadable = problems[0] ? ` It may be in an unreadable file, such as ${problems[0].file}.` : '';
    const hint = records.size > 0 ? suggest(id, [...records.keys()]) : 'Call without an id to list them.';
    return new Failure(
      'NOT_FOUND',
      `There is no ${noun} ${quote(id)} in ${join(this.root, folder)}. ${hint}${unreadable}`,
    );
  }

  archivedFile(id: string): string | undefined {
    this.archive ??= newestCopies(
      this.collection.archives.flatMap((name) => recordFiles(join(this.root, name))),
    );
    return this.archive.get(id);
  }

  private findArchived(id: string): Stored | undefined {
    const file = this.archivedFile(id);
    const stored = file === undefined ? undefined : this.read(file, true);
    return stored && { ...stored, id };
  }
}

function newestCopies(files: string[]): Map<string, string> {
  const copies = files.map((file) => {
    const name = basename(file, '.json');
    return {
      file,
      id: name.replace(ARCHIVE_TIME, ''),
      time: ARCHIVE_TIME.exec(name)?.[0].replace(/\D/g, '') ?? '',
    };
  });
  copies.sort((a, b) => (a.time < b.time ? -1 : 1));
  // A file that was moved here by hand has no time after its id.
  const byName = files.map((file) => [basename(file, '.json'), file] as const);
  return new Map([...byName, ...copies.map(({ id, file }) => [id, file] as const)]);
}
