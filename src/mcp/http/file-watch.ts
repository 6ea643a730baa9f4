import { statSync } from 'node:fs';

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return 'unreadable';
  }
}

/** Gives a function that tells whether any of the files has changed since it was last asked. */
export function watchFiles(...paths: string[]): () => boolean {
  let seen = paths.map(stampOf).join();
  return () => {
    const before = seen;
    seen = paths.map(stampOf).join();
    return seen !== before;
  };
}
