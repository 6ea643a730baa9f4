// Preloaded into the server, this hides the kernel's tables of sockets, which macOS and Windows do not have.
const files = require('node:fs/promises');

const { readFile } = files;
files.readFile = (path, ...rest) => readFile(String(path).replace('/proc/net/', '/no-such-folder/'), ...rest);
