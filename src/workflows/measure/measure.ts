// What a measure is made of. Each has a file or a folder here, and a line in all.ts.
import type { JobControl } from '../../jobs/control';
import type { Reported } from '../../jobs/result-types';
import type { FirmwareRun, Station } from '../../stations/api';
import type { Measuring } from './request';

/** A run that has its verdict, and still holds its station. */
export interface EndedRun {
  job: JobControl;
  run: FirmwareRun;
  measuring: Measuring;
  /** The app or module, unless an image was given. */
  sourceDir: string | undefined;
  /** Tells apart the files of several images that one job runs. */
  part?: number;
}

export interface Measurement {
  fields: Reported;
  /** Fails a run that has passed otherwise. */
  objection?: string;
}

export interface Measure {
  /** The result's field. It is null until it has been read. */
  field: string;
  /** Kconfig options without `CONFIG_`, Zephyr's or those of instruments/. With none, any image will do. */
  options: string[];
  /** Completes "Station NAME cannot measure THIS: ". */
  obstacle(station: Station): string | undefined;
  read(ended: EndedRun): Promise<Measurement>;
  /** Gives the field for run_tests, from the results that have it. `folder` is the tested one. */
  sum(job: JobControl, results: Reported[], folder: string): Promise<Reported>;
  /** Whether the station sums it over the runs of a `repeat`, so that it is read once, after the last. */
  addsUp?: boolean;
}
