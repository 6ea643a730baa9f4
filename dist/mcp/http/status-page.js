"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.pageFiles = pageFiles;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const FOLDER = (0, node_path_1.join)(__dirname, '../../../page');
const TYPES = {
    '.html': 'text/html',
    '.css': 'text/css',
    '.mjs': 'text/javascript',
    '.svg': 'image/svg+xml',
};
const POLICY = [
    "default-src 'none'",
    ...['script-src', 'style-src', 'connect-src', 'base-uri'].map((kind) => `${kind} 'self'`),
    "img-src 'self' data:",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
].join('; ');
const HEADERS = {
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-cache',
};
function pageFiles(prefix) {
    return (0, files_1.listFolder)(FOLDER).flatMap(({ name }) => {
        const type = TYPES[(0, node_path_1.extname)(name)];
        if (!type)
            return [];
        const text = (0, node_fs_1.readFileSync)((0, node_path_1.join)(FOLDER, name), 'utf8').replace('<base href="/">', () => `<base href="${prefix}/">`);
        const headers = { ...HEADERS, 'content-type': `${type}; charset=utf-8` };
        return {
            path: name === 'index.html' ? '' : `/page/${name}`,
            send: (response) => void response.writeHead(200, headers).end(text),
        };
    });
}
