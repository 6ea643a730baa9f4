// The lists of hashed files that one build leaves for the next.
import { statOf } from '../../system/files';
import { writeRecord } from '../../system/records';
import { INPUTS, type ListedInputs, READ_ONCE } from '../sources';
import { type Hashed, readFileRecord } from './hashes';

export type Table = Map<string, Hashed>;

/** By each file's path and version. */
const readAhead = new Map<string, Table | undefined>();

/** A list is replaced whole, never edited. */
function versionOf(file: string): string {
  const stats = statOf(file);
  return `${file} ${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
}

export function readTable(file: string): Table | undefined {
  const known = readAhead.get(versionOf(file));
  const record = known ? undefined : readFileRecord<ListedInputs>(file);
  return record ? new Map(Object.entries(record.files)) : known;
}

/** Parsing Zephyr's long list takes as long as checking it. `memory` is the start of the lists' paths. */
export function readTablesAhead(memory: string): void {
  for (const file of [memory + INPUTS, memory + READ_ONCE]) readAhead.set(versionOf(file), readTable(file));
}

export function writeTable(file: string, table: Table): void {
  const record: ListedInputs = { files: Object.fromEntries(table) };
  writeRecord(file, record, { durable: false });
}
