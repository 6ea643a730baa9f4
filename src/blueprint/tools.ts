import type { Tool } from '../tool/tool';

export const blueprintTools: Tool[] = [];
