// Finding and reading a module costs more than running it. So the modules that every start loads are
// also written into dist/main.js. They enter the module cache under their own names, which keeps each
// one single when a handler later requires it.
const { readFileSync, writeFileSync } = require('node:fs');
const { join, posix } = require('node:path');

const STATIC_IMPORT = /^const \w+ = require\("(\.[^"]+)"\);$/gm;
/** tsc repeats these in each module that has an `import()`. */
const HELPERS = /^var __createBinding =[\s\S]*?^\}\)\(\);\n/m;

function start(modules) {
  const { join, posix } = require('node:path');
  const load = (name) => {
    const filename = join(__dirname, `${name}.js`);
    if (name !== 'main' && require.cache[filename]) return require.cache[filename].exports;
    const exports = {};
    if (name !== 'main') require.cache[filename] = { id: filename, filename, exports, loaded: true };
    modules[name](exports, (path) => {
      if (Object.hasOwn(modules, path)) return load(path);
      return require(path.startsWith('.') ? `./${posix.join(name, '..', path)}` : path);
    });
    return exports;
  };
  load('main');
}

module.exports = function packStartup(dist) {
  const sources = new Map();
  let helpers = '';
  const collect = (name) => {
    if (sources.has(name)) return;
    sources.set(name, '');
    const source = readFileSync(join(dist, `${name}.js`), 'utf8').replace(/^(#!.*\n)?"use strict";\n/, '');
    helpers = HELPERS.exec(source)?.[0] ?? helpers;
    const linked = source.replace(HELPERS, '').replace(STATIC_IMPORT, (line, path) => {
      const target = posix.join(name, '..', path);
      collect(target);
      return line.replace(path, target);
    });
    sources.set(name, linked);
  };
  collect('main');
  // The parentheses make V8 compile each function at once, instead of twice.
  const entries = [...sources].map(
    ([name, source]) => `"${name}": (function (exports, require) {\n${source}}),\n`,
  );
  writeFileSync(
    join(dist, 'main.js'),
    `#!/usr/bin/env node\n"use strict";\n${helpers}(${start})({\n${entries.join('')}});\n`,
  );
};
