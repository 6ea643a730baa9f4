// The user's own ssh, with their config and keys.
import { Failure } from '../../../system/failure';

/** Nobody could answer a prompt, and a connection that has died must end. */
const OPTIONS = [
  'BatchMode=yes',
  'ConnectTimeout=10',
  'ServerAliveInterval=5',
  'ExitOnForwardFailure=yes',
  'ControlMaster=no',
];

/** A name from the coordinator must be no option to ssh, and no code to a ProxyCommand's shell. */
export function hostName(name: unknown): string {
  if (typeof name === 'string' && /^[\w:][\w.:@-]*$/.test(name)) return name;
  throw new Failure(
    'STATION_ERROR',
    `The exporter gives ${JSON.stringify(name)} as its host. Fix its config.`,
  );
}

export const sshWords = (host: unknown, options: string[]): string[] => [
  'ssh',
  '-T',
  ...OPTIONS.flatMap((option) => ['-o', option]),
  ...options,
  hostName(host),
];

/** A script goes to `sh` as its input, so that the login shell, whichever that is, reads none of it. */
export const shellWords = (host: unknown, options: string[] = []): string[] => [
  ...sshWords(host, options),
  'sh',
];

export const sshAdvice = (host: unknown): string => `Check that "ssh ${host}" logs in with no prompt`;
