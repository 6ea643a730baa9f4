// Serves the firmware skill through MCP's Skills extension (SEP-2640). Each of its files is a resource.
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { clip } from '../formats/text/text';
import { toValue, type YamlValue } from '../formats/yaml/node';
import { parseYaml } from '../formats/yaml/parse';
import { sha256 } from '../system/digest';
import { INVALID_PARAMS, RpcError, type RpcRequest, unknownMethod } from './json-rpc';

const FOLDER = join(__dirname, '../../skills/firmware');
const ROOT_URI = 'skill://firmware/';
const SKILL_URI = `${ROOT_URI}SKILL.md`;

interface SkillEntry {
  uri: string;
  frontmatter: YamlValue;
  resources: { uri: string; digest: string; size: number }[];
}

/** By URI. They are read once, so a file always matches its listed digest, and no request chooses a path. */
const FILES = new Map(
  readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .sort()
    .map((name) => [ROOT_URI + name.replaceAll(sep, '/'), readFileSync(join(FOLDER, name))]),
);

function describeSkill(): SkillEntry {
  const [, frontmatter = ''] = String(FILES.get(SKILL_URI)).split(/^---\r?\n/m);
  return {
    uri: SKILL_URI,
    frontmatter: toValue(parseYaml(frontmatter)),
    resources: [...FILES].map(([uri, bytes]) => ({
      uri,
      digest: `sha256:${sha256(bytes)}`,
      size: bytes.length,
    })),
  };
}

/** Answers the extension's two methods, and `resources/read` for a `skill:` URI. */
export function answerSkills({ method, params }: RpcRequest): object {
  const uri = clip(String(params.uri), 200);
  const unknown = new RpcError(INVALID_PARAMS, `Unknown skill or file. The skill is ${SKILL_URI}.`, { uri });
  switch (method) {
    case 'skills/list':
      if (params.cursor)
        throw new RpcError(INVALID_PARAMS, 'Unknown cursor. The list has one page; leave it out.');
      return { skills: [describeSkill()] };
    case 'skills/get':
      if (uri !== SKILL_URI) throw unknown;
      return { skill: describeSkill() };
    case 'resources/read':
      if (!FILES.has(uri)) throw unknown;
      return { contents: [{ uri, mimeType: 'text/markdown', text: String(FILES.get(uri)) }] };
    default:
      throw unknownMethod(method);
  }
}
