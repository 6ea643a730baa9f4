// The script that runs a debug server on an exporter, with the files that it needs from this machine.
import { dirname, isAbsolute, posix, resolve } from 'node:path';
import { quoteWord } from '../../../formats/text/words';
import { isFile, isFolder, readOrEmpty } from '../../../system/files';

/** Where a path of this machine lies under the server's temporary folder. */
const farPath = (path: string): string => posix.join('files', path.replaceAll('\\', '/').replace(':', ''));

/** The files among the arguments, and the scripts that those name in turn, as far as this machine has them. */
function filesFor(args: string[]): Map<string, string> {
  const paths = args.filter((word) => isAbsolute(word));
  const folders = paths.filter(isFolder);
  const files = new Map<string, string>();
  const addNamedIn = (text: string, near: string[]): void => {
    for (const [name] of text.matchAll(/[\w.][\w./+-]*\.(cfg|tcl)\b/g))
      for (const folder of [...near, ...folders]) add(resolve(folder, name));
  };
  const add = (path: string): void => {
    if (files.has(path) || !isFile(path)) return;
    const text = readOrEmpty(path);
    files.set(path, text);
    addNamedIn(text, [dirname(path)]);
  };
  for (const path of paths) add(path);
  addNamedIn(args.join('\n'), []);
  return files;
}

/**
 * The server ends when the script's input does, or brings no line for `silenceS`: sshd may not notice a lost network for hours.
 * The braces make `sh` read all of the script before it waits for that.
 */
export function serverScript(program: string, args: string[], silenceS = 30): string {
  const files = filesFor(args);
  const isLocal = (word: string): boolean => isAbsolute(word) && (files.has(word) || isFolder(word));
  const words = [program, ...args.map((word) => (isLocal(word) ? farPath(word) : word))];
  const copies = [...files].map(
    ([path, text]) =>
      `mkdir -p ${quoteWord(farPath(dirname(path)))} && printf %s ${quoteWord(text)} >${quoteWord(farPath(path))}`,
  );
  return `{
folder=$(mktemp -d) && cd "$folder" || exit
trap 'cd / && rm -rf "$folder"' EXIT
trap '' HUP PIPE
${copies.join('\n')}
exec 3<&0
${words.map(quoteWord).join(' ')} </dev/null 3<&- &
server=$!
stop() { kill $server; sleep 2; kill -9 $server; }
{ while read -r _ <&3; do : >heard; done; stop; } >/dev/null 2>&1 &
reader=$!
{ silent=0; while [ $silent -lt ${silenceS} ]; do sleep 1; rm heard && silent=0 || silent=$((silent + 1)); done; stop; } >/dev/null 2>&1 3<&- &
timer=$!
wait $server
kill $reader $timer
exit
}
`;
}
