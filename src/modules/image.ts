import { isAbsolute } from 'node:path';
import { IDENTITY_BYTES, identifyElf } from '../formats/images/elf';
import { isFile, readRange } from '../system/files';

const CODE_NAME = /\.(o|obj|i?hex|ihx|bin|uf2|srec|s19|img|dfu|exe|dll|lib)$/i;
/** ELF, an archive of objects, Mach-O and WebAssembly. */
const CODE_STARTS = ['7f454c46', '213c6172', 'cffaedfe', '0061736d'];
const PLAIN_TEXT_NAME = /\.([ch]|cpp|hpp|d|md|txt|json|ya?ml|py|js|ts|rs)$/;

const NEVER_BUILT =
  /\.(md|rst|adoc)$|[\\/](README|LICENSE|COPYING|CHANGELOG|\.git\w+)[^\\/]*$|[\\/]scenarios[\\/].*\.ya?ml$/i;

/** Prose, git's settings and scenarios. */
export const isNeverBuilt = (file: string): boolean => NEVER_BUILT.test(file);

/** An object, a library, a program or a firmware image. */
export function isMachineCode(file: string): boolean {
  if (CODE_NAME.test(file)) return true;
  return (
    !PLAIN_TEXT_NAME.test(file) && isFile(file) && CODE_STARTS.includes(readRange(file, 0, 4).toString('hex'))
  );
}

function isProgram(file: string): boolean {
  const type = identifyElf(readRange(file, 0, IDENTITY_BYTES))?.type;
  // A position-independent executable has the type of a shared library.
  return type === 'executable' || (type === 'shared' && !/\.(so(\.\d+)*|node)$/.test(file));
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
