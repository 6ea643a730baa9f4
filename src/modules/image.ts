import { isAbsolute } from 'node:path';
import { isElf } from '../formats/elf';
import { readRange } from '../system/files';

const ET_EXEC = 2;
const ET_DYN = 3;

function isProgram(file: string): boolean {
  const header = readRange(file, 0, 18);
  if (header.length < 18 || !isElf(header)) return false;
  const type = header[5] === 1 ? header.readUInt16LE(16) : header.readUInt16BE(16);
  // A position-independent executable has the type of a shared library.
  return type === ET_EXEC || (type === ET_DYN && !/\.(so(\.\d+)*|node)$/.test(file));
}

/** The one firmware image or host executable among the artifacts, if there is just one. */
export function soleImage(artifacts: string[]): string | undefined {
  const files = artifacts.filter((artifact) => isAbsolute(artifact));
  const endingIn = (extension: string): string[] => files.filter((file) => file.endsWith(extension));
  const best = [files.filter(isProgram), endingIn('.hex'), endingIn('.bin')].find(
    (found) => found.length > 0,
  );
  return best?.length === 1 ? best[0] : undefined;
}
