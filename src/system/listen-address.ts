import { configSection } from './config';
import type { Project } from './project';

export const MAX_PORT = 65535;

export function readAddress(project: Project): { host: string; port: number } {
  const server = configSection(project, 'server').withKeys('name', 'version', 'host', 'port');
  return {
    host: server.get('host').text(''),
    port: server.get('port').number({ fallback: 8000, min: 0, max: MAX_PORT, integer: true }),
  };
}
