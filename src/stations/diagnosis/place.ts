import type { Frame } from '../parts/debuggee';

function describeFrame(frame: Frame): string {
  const line = frame.file ? ` at ${frame.file}:${frame.line}` : '';
  return frame.function ? ` in ${frame.function}${line}` : line || ` at ${frame.address}`;
}

/** Words to follow a verb, such as " in main at main.c:7". They lead with the user's own code, where the cure usually is. */
export function describePlace(innermost: Frame | null | undefined, own: Frame | null | undefined): string {
  if (!innermost) return '';
  const isOwn = own?.address === innermost.address && own.function === innermost.function;
  return own && !isOwn
    ? `${describeFrame(own)}, inside ${innermost.function ?? innermost.address}`
    : describeFrame(innermost);
}
