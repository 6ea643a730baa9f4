import { join } from 'node:path';
import { Failure } from './failure';
import { readText } from './files';
import { BUILD_HASH } from './identity';

/**
 * Names the code that this process runs. Call it before handing work to a supervisor or a keeper: those start
 * from the files on disk, and another build might misread the request. So it throws once those files differ.
 */
export function currentBuildHash(): string {
  if (readText(join(__dirname, '../build-hash'))?.trim() === BUILD_HASH) return BUILD_HASH;
  throw new Failure(
    'RESTART_NEEDED',
    'bringup was updated or removed after this process started. Restart the server, or run the command again.',
  );
}
