// Finding and reading a module costs more than running it. So a program that is started often gets
// the modules that it always loads written into its own file. They enter the module cache under
// their own names, which keeps each one single when code from another file requires it.
const { readFileSync, writeFileSync } = require('node:fs');
const { join, posix } = require('node:path');

const STATIC_IMPORT = /^const (\w+) = require\("(\.[^"]+)"\);$/gm;
const NEEDS_OWN_FILE = /__dirname|__filename|require\.resolve/;
/** tsc repeats these in each module that has an `import()`. */
const HELPERS = /^var __createBinding =[\s\S]*?^\}\)\(\);\n/m;

/** Becomes the top of the packed file. `order` ends with the program itself. */
function start(toDist, order, modules) {
  const { join, posix, sep } = require('node:path');
  const dist = join(__dirname, toDist);
  const load = (name) => {
    // Many calls of `join` would make V8 optimise it, which costs an idle server 4 MB.
    const filename = `${dist}${sep}${name.replaceAll('/', sep)}.js`;
    const known = require.cache[filename];
    if (known && known !== module) return known.exports;
    const exports = {};
    if (!known) require.cache[filename] = { id: filename, filename, exports, loaded: true };
    modules[name](exports, (path) => {
      if (Object.hasOwn(modules, path)) return load(path);
      return require(path.startsWith('.') ? join(dist, posix.join(name, '..', path)) : path);
    });
    return exports;
  };
  for (const name of order) load(name);
}

/** Makes the import that tsc has named `variable` load on its first use. */
const loadingLate = (source, variable) =>
  source
    .replace(
      `const ${variable} = require`,
      `let ${variable}_loaded;\nconst ${variable} = () => ${variable}_loaded ??= require`,
    )
    .replaceAll(new RegExp(`\\b${variable}\\.`, 'g'), `(${variable}()).`);

/** Gives the text for `program`, with all that it and the `preloaded` modules import, but for the `deferred`. */
function packed(dist, program, { preloaded = [], deferred = [] }) {
  const sources = new Map();
  let helpers = '';
  const sourceOf = (name) =>
    readFileSync(join(dist, `${name}.js`), 'utf8').replace(/^(#!.*\n)?"use strict";\n/, '');
  const collect = (name) => {
    if (sources.has(name)) return;
    sources.set(name, '');
    const source = sourceOf(name);
    helpers = HELPERS.exec(source)?.[0] ?? helpers;
    const late = [];
    const linked = source.replace(HELPERS, '').replace(STATIC_IMPORT, (line, variable, path) => {
      const target = posix.join(name, '..', path);
      if (deferred.includes(target)) late.push(variable);
      if (deferred.includes(target) || NEEDS_OWN_FILE.test(sourceOf(target))) return line;
      collect(target);
      return line.replace(path, target);
    });
    sources.set(name, late.reduce(loadingLate, linked));
  };
  const order = [...preloaded, program];
  order.forEach(collect);
  // The parentheses make V8 compile each function at once, instead of twice.
  const entries = [...sources].map(
    ([name, source]) => `"${name}": (function (exports, require) {\n${source}}),\n`,
  );
  const where = [posix.relative(posix.dirname(program), '.'), order].map((value) => JSON.stringify(value));
  return `#!/usr/bin/env node\n"use strict";\n${helpers}(${start})(${where.join(', ')}, {\n${entries.join('')}});\n`;
}

module.exports = function pack(dist, program, options = {}) {
  writeFileSync(join(dist, `${program}.js`), packed(dist, program, options));
};
