import { sha256 } from '../system/digest';
import { Failure } from '../system/failure';
import { readBytes } from '../system/files';
import { LIMITS } from '../system/limits';
import type { ToolContext } from '../tool/context';
import { describeBuild } from './built/describe';
import type { BuildDescription } from './built/description';
import { resolveJobId } from './follow';
import { readJob } from './store';

/** Reads an image, refusing one that is no longer what its job built. */
function readJobImage(image: BuildDescription, id: string): Buffer {
  const bytes = readBytes(image.path, LIMITS.firmwareBytes);
  if (bytes && sha256(bytes) === image.sha256) return bytes;
  const fate = bytes ? 'replaced' : 'removed';
  throw new Failure(
    'IMAGE_REPLACED',
    `${image.path} has been ${fate} since job ${id} built it. Build again and use the new id.`,
  );
}

/** Release 0.1 stored one file of a Zephyr build. The folder tells the rest, as long as that file is unchanged. */
function withWholeBuild(image: BuildDescription, id: string): BuildDescription {
  if (image.facts || !image.build_dir) return image;
  readJobImage(image, id);
  return describeBuild(image.build_dir) ?? image;
}

/** The firmware that a finished job built, with its checked content. */
export async function imageOfJob(
  context: Pick<ToolContext, 'project' | 'connection'>,
  buildId: string,
): Promise<BuildDescription & { bytes: Buffer }> {
  const { id, kind, status, image } = await readJob(context.project, resolveJobId(context, buildId));
  if (status === 'running')
    throw new Failure('JOB_RUNNING', `Job ${id} is still running. Wait for it with build_status.`);
  // A run that built its image may have failed later, and is worth repeating by hand.
  if (status === 'failed' && !(kind === 'run' && image))
    throw new Failure('BUILD_FAILED', `Job ${id} failed, so it has no image. Fix it and build again.`);
  if (!image)
    throw new Failure('IMAGE_NOT_FOUND', `Job ${id} built no single firmware image. Pass firmware_path.`);
  const whole = withWholeBuild(image, id);
  return { ...whole, bytes: readJobImage(whole, id) };
}
