/*
 * A program that takes the place of `python SCRIPT ARGUMENTS…` while Zephyr is configured. It gives
 * what the script printed and wrote the last time, or runs it and records that. It starts many
 * times in a build, so it loads nothing of ours.
 */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';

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
const hashOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex');

function lastRun(record: string): Run | undefined {
  try {
    return deserialize(readFileSync(record));
  } catch {
    return undefined;
  }
}

function replay({ stdout, written }: Run): void {
  for (const [file, content] of written) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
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
  if (status !== 0 || stderr.length > 0 || !outputs.every((file) => existsSync(file))) return;
  const run: Run = { read, stdout, written: outputs.map((file) => [file, readFileSync(file)]) };
  writeFileSync(`${record}.new`, serialize(run));
  renameSync(`${record}.new`, record);
}

const record = join(folder, hashOf(JSON.stringify([python, process.cwd(), words])));
const read = valuesOf(/^--(dts|edt-pickle)$/)
  .map((file) => hashOf(readFileSync(file)))
  .join();
const last = lastRun(record);
if (last?.read === read) replay(last);
else runAndRecord(record, read);
