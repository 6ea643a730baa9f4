import { baseTools } from './base/tools';
import { blueprintTools } from './blueprint/tools';
import { jobTools } from './jobs/tools';
import { moduleTools } from './modules/tools';
import { stationTools } from './stations/tools';
import type { Tool } from './tool/tool';
import { zephyrTools } from './zephyr/tools';

export const TOOLSETS: Record<string, Tool[]> = {
  base: baseTools,

  zephyr: [...zephyrTools, ...jobTools],

  modules: moduleTools,

  stations: stationTools,

  blueprint: blueprintTools(() => import('./workflows/gates')),
};

export const INSTRUCTIONS = '';
