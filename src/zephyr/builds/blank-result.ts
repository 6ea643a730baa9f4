import type { RegionUse } from '../../formats/images/memory-use';
import type { SimulatedSummary } from '../../formats/simulation/board';
import type { Diagnostics } from '../../jobs/diagnosis/report';
import type { BuildRequest } from './request';

export interface ImageUse extends RegionUse {
  /** Under sysbuild. */
  image?: string;
}

export interface BuildFields extends Diagnostics {
  build_dir: string;
  instrumented?: string[];
  artifact_path: string | null;
  artifacts: string[];
  /** The default image's regions first. */
  memory: ImageUse[];
  simulated?: SimulatedSummary;
}

/** A build's fields before it has an outcome. */
export const blankResult = ({ dir, instrumented, simulate }: BuildRequest): BuildFields => ({
  build_dir: dir,
  instrumented,
  artifact_path: null,
  artifacts: [],
  diagnostics: [],
  memory: [],
  ...(simulate && { simulated: { inputs: [], outputs: [], left_out: [] } }),
});
