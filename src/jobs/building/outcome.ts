import type { Failure } from '../../system/failure';
import type { BuildDescription } from '../built/description';
import type { JobControl } from '../control';
import type { Diagnostics } from '../diagnosis/report';

/** How a build ended. A build whose tools failed has an outcome too; only one that was stopped throws. */
export interface BuildOutcome<Fields extends Diagnostics = Diagnostics> {
  /** For the job's result. */
  fields: Fields;
  image?: BuildDescription;
  failure?: Failure;
}

/** Makes an outcome the job's own: reports its fields, and then throws its failure or gives its image. */
export function deliver(
  job: JobControl,
  { fields, image, failure }: BuildOutcome,
): BuildDescription | undefined {
  job.report({ ...fields });
  if (failure) throw failure;
  if (image) job.offerImage(image);
  return image;
}
