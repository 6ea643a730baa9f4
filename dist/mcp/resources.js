"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.answerResources = answerResources;
exports.pictureOf = pictureOf;
exports.linksTo = linksTo;
const node_path_1 = require("node:path");
const text_1 = require("../formats/text/text");
const image_1 = require("../jobs/image");
const store_1 = require("../jobs/store");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const user_path_1 = require("../tool/user-path");
const json_rpc_1 = require("./json-rpc");
const fileSource = (path) => ({
    size: (0, files_1.statOf)(path)?.size ?? 0,
    read: (offset, length) => (0, files_1.readRange)(path, offset, length),
});
const KINDS = {
    log: {
        description: "A job's whole output.",
        mimeType: 'text/plain',
        partBytes: limits_1.MiB,
        nameIn: ({ id }) => `${id}.log`,
        open: async ({ id }, { project }) => fileSource((0, store_1.jobFile)(project, id, 'log')),
    },
    image: {
        description: 'The firmware that a job built.',
        mimeType: 'application/octet-stream',
        partBytes: 4 * limits_1.MiB,
        nameIn: ({ image }, reader) => (image && (0, user_path_1.mayReach)(reader, image.path) ? (0, node_path_1.basename)(image.path) : undefined),
        async open({ id, image }, reader) {
            if (image)
                (0, user_path_1.resolveUserPath)(reader, image.path);
            const { bytes } = await (0, image_1.imageOfJob)(reader, id);
            return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
        },
    },
};
const RUN_FILES = [
    [/^[\w-]+\.png$/, 'image/png'],
    [/^[\w-]+\.vcd$/, 'application/octet-stream'],
    [/^pins\.json$/, 'application/json'],
];
function runFile(name) {
    const [, mimeType] = RUN_FILES.find(([pattern]) => pattern.test(name)) ?? [];
    if (!mimeType)
        return undefined;
    return {
        mimeType,
        partBytes: 4 * limits_1.MiB,
        async open({ id }, { project }) {
            const path = (0, store_1.jobFile)(project, id, name);
            return (0, files_1.isFile)(path) ? fileSource(path) : undefined;
        },
    };
}
const PICTURE_BYTES = limits_1.MiB;
const JOBS_PER_PAGE = 20;
const URI = /^bringup:\/\/jobs\/([\w-]+)\/(?:(log|image)|files\/([^/?]+))(?:\?part=([1-9]\d*))?$/;
const uriOf = (id, kind) => `bringup://jobs/${id}/${kind}`;
async function resourcesOf(reader, id) {
    try {
        const job = await (0, store_1.readJob)(reader.project, id);
        return Object.entries(KINDS).flatMap(([kind, { mimeType, nameIn }]) => {
            const name = nameIn(job, reader);
            return name ? { uri: uriOf(id, kind), name, mimeType } : [];
        });
    }
    catch {
        return [];
    }
}
function listTemplates() {
    const resourceTemplates = Object.entries(KINDS).map(([name, { description, mimeType }]) => ({
        uriTemplate: uriOf('{build_id}', name),
        name,
        description,
        mimeType,
    }));
    const description = "A run's screenshot or VCD file, by the file name in its result.";
    const files = { uriTemplate: uriOf('{build_id}', 'files/{name}'), name: 'files', description };
    return { resourceTemplates: [...resourceTemplates, files] };
}
async function listResources(reader, cursor) {
    const ids = (0, store_1.jobIds)(reader.project);
    const start = cursor ? ids.indexOf(String(cursor)) + 1 : 0;
    if (cursor && start === 0)
        throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, 'Unknown cursor. List again without one.');
    const page = ids.slice(start, start + JOBS_PER_PAGE);
    const resources = (await Promise.all(page.map((id) => resourcesOf(reader, id)))).flat();
    return { resources, nextCursor: start + page.length < ids.length ? page.at(-1) : undefined };
}
function contentOf(uri, { mimeType, partBytes }, source, part) {
    const parts = Math.max(1, Math.ceil(source.size / partBytes));
    if (part === undefined ? parts > 1 : part > parts) {
        const advice = `Read it with ?part=1 to ?part=${parts}, of ${(0, limits_1.describeBytes)(partBytes)} each, and join them.`;
        throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, `It has ${source.size} bytes. ${advice}`, {
            uri,
            size: source.size,
            parts,
        });
    }
    const bytes = source.read(((part ?? 1) - 1) * partBytes, partBytes);
    const isText = mimeType === 'text/plain' && part === undefined;
    return { uri, mimeType, ...(isText ? { text: bytes.toString() } : { blob: bytes.toString('base64') }) };
}
async function readResource(reader, given, stateless) {
    const uri = (0, text_1.clip)(String(given), 200);
    const notFound = (reason, code) => new json_rpc_1.RpcError(stateless ? json_rpc_1.INVALID_PARAMS : json_rpc_1.RESOURCE_NOT_FOUND, reason, { uri, code });
    const [, id = '', name = '', file = '', part] = URI.exec(uri) ?? [];
    const kind = KINDS[name] ?? runFile(file);
    if (!kind)
        throw notFound(`Unknown resource. Use ${uriOf('BUILD_ID', 'log')}, or /image.`);
    const source = await (0, store_1.readJob)(reader.project, id)
        .then((job) => kind.open(job, reader))
        .catch((error) => {
        const { message, code } = (0, failure_1.toFailure)(error);
        throw notFound(message, code);
    });
    if (!source)
        throw notFound('The job has no such file. Its result names those that it has.');
    return { contents: [contentOf(uri, kind, source, part === undefined ? undefined : Number(part))] };
}
async function answerResources(reader, { method, params }, stateless) {
    if (method === 'resources/read')
        return readResource(reader, params.uri, stateless);
    if (method === 'resources/list')
        return listResources(reader, params.cursor);
    if (method === 'resources/templates/list')
        return listTemplates();
    throw (0, json_rpc_1.unknownMethod)(method);
}
function pictureOf({ project }, id, screenshots) {
    const last = Array.isArray(screenshots) ? screenshots.at(-1) : undefined;
    if (typeof last !== 'string')
        return [];
    const { size, read } = fileSource((0, store_1.jobFile)(project, id, (0, node_path_1.basename)(last)));
    if (size === 0 || size > PICTURE_BYTES)
        return [];
    return [{ type: 'image', mimeType: 'image/png', data: read(0, size).toString('base64') }];
}
async function linksTo(reader, id) {
    return (await resourcesOf(reader, id)).map((resource) => ({ type: 'resource_link', ...resource }));
}
