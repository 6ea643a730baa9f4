import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { FormatError } from '../formats/format-error';
import { type JsonDocument, parseDocument, printDocument } from '../formats/json-document';
import { Failure, toFailure } from '../system/failure';
import { listFolder, readText, writeAtomically } from '../system/files';
import { describeBytes, LIMITS } from '../system/limits';
import { foldersUpward, realPath } from '../system/paths';
import { identify } from '../system/process-identity';
import type { Project } from '../system/project';

export interface Problem {
  file: string;
  code: string;
  error: string;
}

export function toProblem(file: string, thrown: unknown): Problem {
  const { code, message } = toFailure(thrown);
  return { file, code, error: message };
}

/** The nearest `.blueprint` upward, within the repository. It need not exist. */
export function blueprintFolder({ dir }: Project): string {
  const isHome = (folder: string): boolean =>
    ['.blueprint', '.git'].some((name) => existsSync(join(folder, name)));
  return join(foldersUpward(dir).find(isHome) ?? dir, '.blueprint');
}

/** Undefined when the file is absent. `accept` throws a FormatError for content of the wrong shape. */
export function readDocument<Value>(
  file: string,
  accept: (value: unknown) => Value,
): JsonDocument<Value> | undefined {
  const text = readText(file);
  if (text === undefined) return undefined;
  try {
    const document = parseDocument(text);
    return { ...document, value: accept(document.value) };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    const place = error.line ? `${file}:${error.line}` : file;
    throw new Failure('STATE_DAMAGED', `${place} is damaged: ${error.message}. Repair it or move it away.`, {
      file,
    });
  }
}

/** Refuses content that could not be read back. */
export function printWithinLimit(file: string, document: JsonDocument, advice: string): string {
  const text = printDocument(document);
  if (Buffer.byteLength(text) <= LIMITS.fileBytes) return text;
  throw new Failure(
    'LIMIT_EXCEEDED',
    `${file} would grow past the limit of ${describeBytes(LIMITS.fileBytes)}. ${advice}`,
  );
}

export function writeDocument(file: string, document: JsonDocument, advice = 'Shrink it.'): void {
  writeAtomically(realPath(file), printWithinLimit(file, document, advice));
}

/** Removes the half-written copies that killed writers left. */
export function sweepTemporaryFiles(folder: string): void {
  for (const { name } of listFolder(folder)) {
    const pid = /\.json\.(\d+)\.tmp$/.exec(name)?.[1];
    if (pid && !identify(Number(pid))) rmSync(join(folder, name), { force: true });
  }
}
