import { baseTools } from './base/tools';
import { blueprintTools } from './blueprint/tools';
import { jobTools } from './jobs/tools';
import type { Instruction } from './mcp/server';
import { moduleTools } from './modules/tools';
import { debuggerTools, inspectionTools } from './stations/debug-tools';
import { stationTools } from './stations/tools';
import type { Tool } from './tool/tool';
import { doctor, runFirmware, runTests } from './workflows/tools';
import { zephyrTools } from './zephyr/tools';

export const TOOLSETS: Record<string, Tool[]> = {
  base: [...baseTools, doctor],
  zephyr: [...zephyrTools, runTests, ...jobTools],
  modules: [...moduleTools(() => import('./workflows/modules')), ...jobTools],
  stations: [runFirmware, ...stationTools, ...jobTools],
  debug: [...debuggerTools, ...inspectionTools],
  blueprint: blueprintTools(() => import('./workflows/gates')),
};

/** Some clients keep only the first 2 KB. */
export const INSTRUCTIONS: Instruction[] = [
  {
    tools: ['lookup'],
    text: 'Zephyr versions differ, so never guess a Kconfig symbol, binding or function: ask lookup, then edit.',
  },
  {
    tools: ['run_firmware'],
    text: 'To see whether a change works, call run_firmware with steps that act on it and check the outcome. It builds, runs and gives one verdict. Start with simulate: true, which needs no hardware, and measure: ["coverage"].',
  },
  {
    tools: ['build_status'],
    text: 'A failed job names the line to edit: see error, then diagnostics[0], failed_step, fault.frames or causes. Fix that and call again.',
  },
  {
    tools: ['run_firmware', 'run_tests'],
    text: 'After a pass, read what did not run: coverage.changed_missed, changed_absent and simulated.left_out. Save the steps as APP/scenarios/NAME.yaml, which run_tests repeats. Then run on the real board, and say which of the two you saw pass.',
  },
  { tools: ['build', 'clean'], text: 'build only compiles, and notices edits, so skip pristine and clean.' },
  { tools: ['create_app'], text: 'create_app starts an app, or copies a sample.' },
  { tools: ['build_config', 'build_size'], text: 'build_config and build_size show what an image became.' },
  {
    tools: ['start_module_build'],
    text: 'start_module_build compiles what is no Zephyr app, with make, CMake, cargo and others.',
  },
  {
    tools: ['build_status'],
    text: 'If a job is still running, call build_status with its build_id and wait_s; do not start it again.',
  },
  {
    tools: ['station_acquire', 'station_flash', 'station_release'],
    text: 'To debug by hand: station_acquire, station_flash, the other station tools, then station_release. Stations are shared.',
  },
  {
    tools: ['run_firmware', 'station_eval', 'station_run_to'],
    text: 'A wrong value needs no printk: pass break_at or watch to run_firmware, or use station_run_to and station_eval.',
  },
  {
    tools: ['pipeline_advance', 'pdca_update'],
    text: 'Record progress with pipeline_advance or pdca_update, passing job ids as evidence.',
  },
  { tools: ['doctor'], text: 'If the setup seems broken, call doctor.' },
];
