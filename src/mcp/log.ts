/** A line for whoever runs the server. Never pass it a token. */
export const log = (message: string): void => console.error(`bringup: ${message}`);

const QUIET_MS = 60_000;
const MOST_LINES = 20;

/** A log that strangers cannot flood: it writes each line once a minute, and 20 lines at most. */
export function sparingLog(): (message: string) => void {
  const said = new Set<string>();
  return (message) => {
    if (said.has(message) || said.size >= MOST_LINES) return;
    said.add(message);
    setTimeout(() => said.delete(message), QUIET_MS).unref();
    log(message);
  };
}
