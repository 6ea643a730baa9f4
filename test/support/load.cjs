// Preloaded by scripts/test.js. tsx's CommonJS half compiles the tests, and starts in a third of the time that all
// of tsx takes. An import from src/ gets the file in dist/: that needs no compiling, and is the code that ships.
const Module = require('node:module');
const { join, resolve, sep } = require('node:path');
require('tsx/cjs');

const [src, dist] = ['src', 'dist'].map((folder) => join(__dirname, '../..', folder) + sep);
const { require: load } = Module.prototype;

Module.prototype.require = function (request) {
  const path = request.startsWith('.') ? resolve(this.path, request) : '';
  return load.call(this, path.startsWith(src) ? dist + path.slice(src.length) : request);
};
