import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { listFolder } from '../../system/files';

const FOLDER = join(__dirname, '../../../page');

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
};

/** The page loads and calls nothing but this server, and no text can become markup or script. */
const POLICY = [
  "default-src 'none'",
  ...['script-src', 'style-src', 'connect-src', 'base-uri'].map((kind) => `${kind} 'self'`),
  // A screenshot is fetched with the token, so it cannot have a URL of its own.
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

export interface PageFile {
  path: string;
  send(response: ServerResponse): void;
}

/** The files of the status page. They are read once, so no request chooses a path on the disk. */
export function pageFiles(prefix: string): PageFile[] {
  return listFolder(FOLDER).flatMap(({ name }) => {
    const type = TYPES[extname(name)];
    if (!type) return [];
    // Behind a proxy, the page's own URLs start at the proxy's path.
    const text = readFileSync(join(FOLDER, name), 'utf8').replace(
      '<base href="/">',
      () => `<base href="${prefix}/">`,
    );
    const headers = { ...HEADERS, 'content-type': `${type}; charset=utf-8` };
    return {
      path: name === 'index.html' ? '' : `/page/${name}`,
      send: (response) => void response.writeHead(200, headers).end(text),
    };
  });
}
