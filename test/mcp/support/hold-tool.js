// Preloaded into the server, this adds a tool whose end the test decides.
const { appendFileSync, existsSync } = require('node:fs');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { TOOLSETS } = require('../../../dist/catalog');
const { integer, optional, string } = require('../../../dist/tool/parameter');
const { resolveUserPath } = require('../../../dist/tool/user-path');

const inFolder = (name) => join(process.env.HOLD_DIR ?? '.', name);
const note = (event) => appendFileSync(inFolder('events'), `${event}\n`);

TOOLSETS.base.push(
  {
    name: 'hold',
    title: 'Hold',
    description: 'Reports progress, then waits until the file "release" exists.',
    access: 'change',
    parameters: {
      tag: optional(string('For the events file.'), 'it'),
      steps: optional(integer('Reports.'), 0),
    },
    async run({ tag, steps }, context) {
      note(`started ${tag}`);
      context.signal.addEventListener('abort', () => note(`stopped ${tag}`));
      // The count starts again, as it does in each phase of a build.
      for (let step = 0; step < steps; step++)
        context.progress({ message: 'step', done: step % 2, total: 2 });
      do await sleep(25, undefined, { signal: context.signal });
      while (!existsSync(inFolder('release')));
      setImmediate(() => context.progress({ message: 'too late', done: 99 }));
      note(`finished ${tag}`);
      return { tag };
    },
  },
  {
    name: 'remember',
    title: 'Remember',
    description: 'Gives what the connection remembers, and replaces that with a path.',
    access: 'read',
    parameters: { path: string('Any path.') },
    run({ path }, context) {
      const before = context.connection.lastJobId ?? null;
      context.connection.lastJobId = resolveUserPath(context, path);
      return { before };
    },
  },
);
