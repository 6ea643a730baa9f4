import { tool } from '../tool/tool';
import { buildOptions } from '../zephyr/tools';

export const doctor = tool({
  name: 'doctor',
  title: 'Check the setup',
  description:
    'Checks Node, the workspace, west, the build tools, QEMU and the config, and gives the fix for each problem. Use it first, or when a tool is missing. Touches no hardware.',
  access: 'read',
  parameters: { workspace_path: buildOptions.workspace_path },
  run: async (args, context) => (await import('./doctor')).doctor(args, context),
});
