import type { Tool } from '../tool/tool';

export const zephyrTools: Tool[] = [];
