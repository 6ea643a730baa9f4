/** Two pipes are read in any order, so this sends a program's errors down its output. Windows has no such means here. */
export const withOneStream = (command: string[]): string[] =>
  process.platform === 'win32' ? command : ['/bin/sh', '-c', 'exec "$@" 2>&1', 'sh', ...command];
