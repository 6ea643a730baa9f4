// Writes docs/tools.md from the tools' declarations, and docs/codes.md from the list of failure codes.
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { TOOLSETS } = require('../dist/catalog');
const { describeParameter } = require('../dist/cli/help');
const { FAILURE_CODES } = require('../dist/system/failure-codes');
const { schemaType } = require('../dist/tool/schema');

const ACCESS = {
  read: 'Changes nothing.',
  probe: 'Looks at hardware and changes nothing.',
  change: 'Changes things.',
  destroy: 'Removes or overwrites things.',
};

const HEAD = `# Tools

<!-- Generated from the declarations by \`npm run docs\`. -->

Each tool is an MCP tool and a [command](cli.md). Arguments in **bold** are required, and those with no type are strings. [Results and limits](results.md) says what all answers have in common.
`;

const tools = [...new Set(Object.values(TOOLSETS).flat())];
const nameOf = (argument, { required }) => (required ? `**\`${argument}\`**` : `\`${argument}\``);

function describeArgument(argument, parameter) {
  const type = schemaType(parameter);
  return `- ${nameOf(argument, parameter)}${type === 'string' ? '' : ` (${type})`}: ${describeParameter(parameter)}\n`;
}

const linesOf = ({ parameters }) => Object.entries(parameters).map((entry) => describeArgument(...entry));
const allLines = tools.flatMap(linesOf);
const uses = (line) => allLines.filter((each) => each === line).length;
/** Of arguments with one name and several meanings, only the commonest is shared. */
const shared = new Map(
  allLines
    .filter((line) => uses(line) >= 3)
    .sort((a, b) => uses(a) - uses(b))
    .map((line) => [/`(\w+)`/.exec(line)[1], line]),
);

function describeTool({ name, description, access, parameters }) {
  const entries = Object.entries(parameters);
  const isShared = ([argument, parameter]) => shared.get(argument) === describeArgument(argument, parameter);
  const common = entries.filter(isShared).map((entry) => nameOf(...entry));
  const own = entries.filter((entry) => !isShared(entry)).map((entry) => describeArgument(...entry));
  const lines = [
    ...own,
    ...(common.length > 0 ? [`- [Shared](#shared-arguments): ${common.join(', ')}\n`] : []),
  ];
  return `### ${name}\n\n${description} *${ACCESS[access]}*\n${lines.length > 0 ? '\n' : ''}${lines.join('')}`;
}

const described = new Set();
const sections = Object.entries(TOOLSETS).flatMap(([toolset, members]) => {
  const links = members.map(({ name }) => `[${name}](#${name})`).join(', ');
  const own = members.filter((tool) => !described.has(tool) && described.add(tool));
  return [`## Toolset ${toolset}\n\n${links}\n`, ...own.map(describeTool)];
});
const sharedLines = [...shared.keys()].sort().map((argument) => shared.get(argument));
const sharedSection = `## Shared arguments\n\n${sharedLines.join('')}`;
writeFileSync(join(__dirname, '../docs/tools.md'), [HEAD, ...sections, sharedSection].join('\n'));

const CODES_HEAD = `# Failure codes

<!-- Generated from src/system/failure-codes.ts by \`npm run docs\`. -->

A result with \`success: false\` has one of these as its \`code\`. Its \`error\` names the cause and the next step.
`;
const codeTables = Object.entries(FAILURE_CODES).map(([group, codes]) => {
  const rows = Object.entries(codes).map(([code, meaning]) => `- \`${code}\`: ${meaning}\n`);
  return `## ${group}\n\n${rows.join('')}`;
});
writeFileSync(join(__dirname, '../docs/codes.md'), [CODES_HEAD, ...codeTables].join('\n'));
