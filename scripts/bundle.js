// Writes bringup.mcpb, which Claude Desktop installs: a zip of the npm package's files and a manifest.
const { readdirSync, readFileSync, statSync, writeFileSync } = require('node:fs');
const { join, resolve, sep } = require('node:path');
const { gzipSync } = require('node:zlib');
const { TOOLSETS } = require('../dist/catalog');
const { version, description, keywords, engines, bin, files } = require('../package.json');

const root = join(__dirname, '..');
/** A value that the client fills in. */
const variable = (name) => `\${${name}}`;

const manifest = {
  manifest_version: '0.3',
  name: 'bringup',
  version,
  description,
  keywords,
  author: { name: 'bringup' },
  compatibility: { runtimes: { node: engines.node } },
  server: {
    type: 'node',
    entry_point: bin.bringup,
    mcp_config: {
      command: 'node',
      args: [
        `${variable('__dirname')}/${bin.bringup}`,
        `--project=${variable('user_config.project')}`,
        `--workspace=${variable('user_config.workspace')}`,
        // Claude Desktop may abandon a call after a minute.
        '--max-wait=50',
      ],
    },
  },
  user_config: {
    project: {
      type: 'directory',
      title: 'Project folder',
      description: 'The folder of your firmware. Jobs and logs are kept with it.',
      required: true,
    },
    workspace: {
      type: 'directory',
      title: 'Zephyr workspace',
      description: 'The folder that holds .west. Leave it empty if the project is inside that folder.',
      default: '',
    },
  },
  tools: [...new Set(Object.values(TOOLSETS).flat())].map(({ name, title }) => ({
    name,
    description: title,
  })),
};

/** Little-endian numbers, each `[bytes, value]`. */
const numbers = (...fields) =>
  Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );

/** Every entry has the same date, so the same files give the same bundle. */
function zip(entries) {
  const [version20, utf8Names, deflated, firstOf1980] = [20, 0x800, 8, 0x210000];
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of entries) {
    const name = Buffer.from(path);
    // Behind its 10-byte header, gzip has what zip needs: the deflated data, then their CRC-32.
    const gzip = gzipSync(content);
    const [data, crc] = [gzip.subarray(10, -8), gzip.readUInt32LE(gzip.length - 8)];
    const format = numbers([2, version20], [2, utf8Names], [2, deflated], [4, firstOf1980]);
    const sizes = numbers([4, crc], [4, data.length], [4, content.length], [2, name.length], [2, 0]);
    const body = Buffer.concat([numbers([4, 0x04034b50]), format, sizes, name, data]);
    const noCommentOrAttributes = Buffer.alloc(10);
    directory.push(numbers([4, 0x02014b50], [2, version20]), format, sizes, noCommentOrAttributes);
    directory.push(numbers([4, offset]), name);
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const count = [2, entries.length];
  const end = numbers([4, 0x06054b50], [4, 0], count, count, [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, listing, end]);
}

// A bundle's user never sees its files, so the examples stay out.
const paths = files
  .filter((name) => !/^!?examples|\.md$/.test(name))
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => statSync(join(root, path)).isFile())
  .concat('package.json', 'README.md')
  .sort();
const output = resolve(process.argv[2] ?? join(root, 'bringup.mcpb'));
writeFileSync(
  output,
  zip([
    ['manifest.json', Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`)],
    ...paths.map((path) => [path.replaceAll(sep, '/'), readFileSync(join(root, path))]),
  ]),
);
console.log(`Wrote ${output}. Open it with Claude Desktop.`);
