import { FormatError } from '../../formats/format-error';
import { type Device, parseSvd } from '../../formats/svd/svd';
import { Failure } from '../../system/failure';
import { readText } from '../../system/files';
import { MiB } from '../../system/limits';
import type { Station } from '../station';
import { readTargetRecord } from '../target-record';

const MAX_SVD_BYTES = 64 * MiB;

/** Gives `work` the station's chip, as its config or else the build of its image describes it. */
export async function withDevice<T>(station: Station, work: (device: Device) => Promise<T>): Promise<T> {
  const path = station.svd ?? readTargetRecord(station).image?.facts?.settings.SOC_SVD_FILE;
  const advice = `Set svd: in the config of station ${station.name} to the SVD file from the chip's maker.`;
  const text = path ? readText(path, MAX_SVD_BYTES) : undefined;
  if (text === undefined) {
    const lack = path ? `${path} does not exist` : 'No build that was flashed here names an SVD file';
    throw new Failure('SVD_NOT_FOUND', `${lack}. ${advice}`);
  }
  try {
    return await work(parseSvd(text));
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    const place = error.line ? `${path}:${error.line}` : path;
    throw new Failure('SVD_INVALID', `${place} is no valid SVD file in UTF-8: ${error.message}. ${advice}`);
  }
}
