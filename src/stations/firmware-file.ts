import { dirname, extname, join } from 'node:path';
import type { JobImage } from '../jobs/job';
import { sha256 } from '../system/digest';
import { Failure } from '../system/failure';
import { isFile, readBytes } from '../system/files';
import { LIMITS } from '../system/limits';
import type { ToolContext } from '../tool/context';
import { mayReach, resolveUserPath } from '../tool/user-path';

/** An image to flash. It is refused if the file no longer has this SHA-256. */
export interface FirmwareFile extends JobImage {
  /** Where a .bin goes. */
  address?: number;
}

export function readFirmware(path: string): Buffer {
  const bytes = readBytes(path, LIMITS.firmwareBytes);
  if (bytes) return bytes;
  throw new Failure('FIRMWARE_NOT_FOUND', `${path} does not exist. Build it, or check firmware_path.`);
}

export const isReplaced = (file: Pick<JobImage, 'path' | 'sha256'>): boolean =>
  isFile(file.path) && sha256(readFirmware(file.path)) !== file.sha256;

/** The image that a `firmware_path` names, with the ELF and the build folder that lie around it. */
export function firmwareAt(context: Pick<ToolContext, 'project' | 'caller'>, given: string): FirmwareFile {
  const path = resolveUserPath(context, given);
  const isThere = (file: string): boolean => isFile(file) && mayReach(context, file);
  const stem = path.slice(0, path.length - extname(path).length).replace(/\.signed$/, '');
  const folders = [dirname(path), dirname(dirname(path))];
  return {
    path,
    sha256: sha256(readFirmware(path)),
    elf: [`${stem}.elf`].find((file) => file !== path && isThere(file)),
    build_dir: folders.find((folder) => isThere(join(folder, 'CMakeCache.txt'))),
  };
}
