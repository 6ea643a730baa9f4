import type { Tool } from '../tool/tool';

export const stationTools: Tool[] = [];
