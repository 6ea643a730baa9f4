import type { Tool } from '../tool/tool';

export const moduleTools: Tool[] = [];
