/*
 * A program that takes the place of `python SCRIPT ARGUMENTS…` while Zephyr is configured. It gives
 * what the script printed and wrote the last time, or runs it and records that.
 */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { filesNamedIn } from '../../formats/zephyr/devicetree';
import { sha256 } from '../../system/digest';
import { isFile, writeAtomically } from '../../system/files';

interface Run {
  /** The hashes of the files that it was given. */
  read: string;
  stdout: Buffer;
  written: [file: string, content: Buffer][];
}

const { BRINGUP_RECORDS: folder = '', ...env } = process.env;
const [python = '', ...words] = process.argv.slice(2);

const valuesOf = (option: RegExp): string[] =>
  words.filter((_word, index) => option.test(words[index - 1] ?? ''));
const write = (file: string, content: Buffer): void => writeAtomically(file, content, { durable: false });

function lastRun(record: string): Run | undefined {
  try {
    return deserialize(readFileSync(record));
  } catch {
    return undefined;
  }
}

function replay({ stdout, written }: Run): void {
  for (const [file, content] of written) write(file, content);
  process.stdout.write(stdout);
}

function runAndRecord(record: string, read: string): void {
  const { status, stdout, stderr, error } = spawnSync(python, words, { env, maxBuffer: Infinity });
  if (error) throw error;
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = status ?? 1;
  const outputs = valuesOf(/^--[\w-]+-out$/);
  // A script that failed or warned has to run again, to say so again.
  if (status !== 0 || stderr.length > 0 || !outputs.every(isFile)) return;
  const run: Run = { read, stdout, written: outputs.map((file) => [file, readFileSync(file)]) };
  write(record, serialize(run));
}

const record = join(folder, sha256(JSON.stringify([python, process.cwd(), words])));
const read = valuesOf(/^--(dts|edt-pickle)$/)
  .map((file) => sha256(readFileSync(file)))
  .join();
const last = lastRun(record);
// The parser opens such files itself, so the same text may now mean something else.
const namesFiles = valuesOf(/^--dts$/).some((file) => filesNamedIn(readFileSync(file, 'utf8')).length > 0);
if (last?.read === read && !namesFiles) replay(last);
else runAndRecord(record, read);
