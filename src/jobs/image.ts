import { sha256 } from '../system/digest';
import { Failure } from '../system/failure';
import { readBytes } from '../system/files';
import { LIMITS } from '../system/limits';
import type { ToolContext } from '../tool/context';
import { resolveJobId } from './follow';
import type { JobImage } from './job';
import { readJob } from './store';

/** Reads an image, refusing one that is no longer what its job built. */
function readJobImage(image: JobImage, id: string): Buffer {
  const bytes = readBytes(image.path, LIMITS.firmwareBytes);
  if (bytes && sha256(bytes) === image.sha256) return bytes;
  const fate = bytes ? 'replaced' : 'removed';
  throw new Failure(
    'IMAGE_REPLACED',
    `${image.path} has been ${fate} since job ${id} built it. Build again and use the new id.`,
  );
}

/** The firmware that a finished job built, with its checked content. */
export async function imageOfJob(
  context: Pick<ToolContext, 'project' | 'connection'>,
  buildId: string,
): Promise<JobImage & { bytes: Buffer }> {
  const { id, kind, status, image } = await readJob(context.project, resolveJobId(context, buildId));
  if (status === 'running')
    throw new Failure('JOB_RUNNING', `Job ${id} is still running. Wait for it with build_status.`);
  // A run that built its image may have failed later, and is worth repeating by hand.
  if (status === 'failed' && !(kind === 'run' && image))
    throw new Failure('BUILD_FAILED', `Job ${id} failed, so it has no image. Fix it and build again.`);
  if (!image)
    throw new Failure('IMAGE_NOT_FOUND', `Job ${id} built no single firmware image. Pass firmware_path.`);
  return { ...image, bytes: readJobImage(image, id) };
}
