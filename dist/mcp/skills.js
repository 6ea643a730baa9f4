"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.answerSkills = answerSkills;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const text_1 = require("../formats/text/text");
const node_1 = require("../formats/yaml/node");
const parse_1 = require("../formats/yaml/parse");
const digest_1 = require("../system/digest");
const json_rpc_1 = require("./json-rpc");
const FOLDER = (0, node_path_1.join)(__dirname, '../../skills/firmware');
const ROOT_URI = 'skill://firmware/';
const SKILL_URI = `${ROOT_URI}SKILL.md`;
const FILES = new Map((0, node_fs_1.readdirSync)(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .sort()
    .map((name) => [ROOT_URI + name.replaceAll(node_path_1.sep, '/'), (0, node_fs_1.readFileSync)((0, node_path_1.join)(FOLDER, name))]));
function describeSkill() {
    const [, frontmatter = ''] = String(FILES.get(SKILL_URI)).split(/^---\r?\n/m);
    return {
        uri: SKILL_URI,
        frontmatter: (0, node_1.toValue)((0, parse_1.parseYaml)(frontmatter)),
        resources: [...FILES].map(([uri, bytes]) => ({
            uri,
            digest: `sha256:${(0, digest_1.sha256)(bytes)}`,
            size: bytes.length,
        })),
    };
}
function answerSkills({ method, params }) {
    const uri = (0, text_1.clip)(String(params.uri), 200);
    const unknown = new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, `Unknown skill or file. The skill is ${SKILL_URI}.`, { uri });
    switch (method) {
        case 'skills/list':
            if (params.cursor)
                throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, 'Unknown cursor. The list has one page; leave it out.');
            return { skills: [describeSkill()] };
        case 'skills/get':
            if (uri !== SKILL_URI)
                throw unknown;
            return { skill: describeSkill() };
        case 'resources/read':
            if (!FILES.has(uri))
                throw unknown;
            return { contents: [{ uri, mimeType: 'text/markdown', text: String(FILES.get(uri)) }] };
        default:
            throw (0, json_rpc_1.unknownMethod)(method);
    }
}
