import { baseTools } from './base/tools';
import { blueprintTools } from './blueprint/tools';
import { jobTools } from './jobs/tools';
import { moduleTools } from './modules/tools';
import { stationTools } from './stations/tools';
import type { Tool } from './tool/tool';
import { doctor, runFirmware } from './workflows/tools';
import { zephyrTools } from './zephyr/tools';

export const TOOLSETS: Record<string, Tool[]> = {
  base: [...baseTools, doctor],
  zephyr: [...zephyrTools, ...jobTools],
  modules: [...moduleTools(() => import('./workflows/modules')), ...jobTools],
  stations: [runFirmware, ...stationTools, ...jobTools],
  blueprint: blueprintTools(() => import('./workflows/gates')),
};

export const INSTRUCTIONS = [
  'The firmware loop: edit, then call run_firmware with the console texts you expect. It builds, takes a station, flashes, and gives one verdict.',
  'A failure names the file and line to edit: see error, then diagnostics[0] for a build, fault.frames for a crash, location for a hang. Fix that and call again.',
  'build only compiles, and is never stale, so skip pristine and clean. run_tests runs twister. build_config and build_size show what an image became.',
  'If a job is still running, call build_status with its build_id and wait_s; do not start it again.',
  'To debug by hand: station_acquire, station_flash, the other station tools, then station_release. Stations are shared.',
  'Record progress with pipeline_advance or pdca_update, passing job ids as evidence. If the setup seems broken, call doctor.',
].join('\n');
