"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.serverScript = serverScript;
const node_path_1 = require("node:path");
const words_1 = require("../../../formats/text/words");
const files_1 = require("../../../system/files");
const farPath = (path) => node_path_1.posix.join('files', path.replaceAll('\\', '/').replace(':', ''));
function filesFor(args) {
    const paths = args.filter((word) => (0, node_path_1.isAbsolute)(word));
    const folders = paths.filter(files_1.isFolder);
    const files = new Map();
    const addNamedIn = (text, near) => {
        for (const [name] of text.matchAll(/[\w.][\w./+-]*\.(cfg|tcl)\b/g))
            for (const folder of [...near, ...folders])
                add((0, node_path_1.resolve)(folder, name));
    };
    const add = (path) => {
        if (files.has(path) || !(0, files_1.isFile)(path))
            return;
        const text = (0, files_1.readOrEmpty)(path);
        files.set(path, text);
        addNamedIn(text, [(0, node_path_1.dirname)(path)]);
    };
    for (const path of paths)
        add(path);
    addNamedIn(args.join('\n'), []);
    return files;
}
function serverScript(program, args, silenceS = 30) {
    const files = filesFor(args);
    const isLocal = (word) => (0, node_path_1.isAbsolute)(word) && (files.has(word) || (0, files_1.isFolder)(word));
    const words = [program, ...args.map((word) => (isLocal(word) ? farPath(word) : word))];
    const copies = [...files].map(([path, text]) => `mkdir -p ${(0, words_1.quoteWord)(farPath((0, node_path_1.dirname)(path)))} && printf %s ${(0, words_1.quoteWord)(text)} >${(0, words_1.quoteWord)(farPath(path))}`);
    return `{
folder=$(mktemp -d) && cd "$folder" || exit
trap 'cd / && rm -rf "$folder"' EXIT
trap '' HUP PIPE
${copies.join('\n')}
exec 3<&0
${words.map(words_1.quoteWord).join(' ')} </dev/null 3<&- &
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
