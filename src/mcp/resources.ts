// The logs, images and other files of jobs as MCP resources, for callers who cannot open the server's files.
import { basename } from 'node:path';
import { clip } from '../formats/text/text';
import { imageOfJob } from '../jobs/image';
import type { Job } from '../jobs/job';
import { jobFile, jobIds, readJob } from '../jobs/store';
import { toFailure } from '../system/failure';
import { isFile, readRange, statOf } from '../system/files';
import { describeBytes, MiB } from '../system/limits';
import type { ToolContext } from '../tool/context';
import { mayReach, resolveUserPath } from '../tool/user-path';
import { INVALID_PARAMS, RESOURCE_NOT_FOUND, RpcError, type RpcRequest, unknownMethod } from './json-rpc';

type Reader = Pick<ToolContext, 'project' | 'caller' | 'connection'>;

interface Resource {
  uri: string;
  name: string;
  mimeType: string;
}

export type Attachment =
  (Resource & { type: 'resource_link' }) | { type: 'image'; mimeType: string; data: string };

interface Listing {
  resources: Resource[];
  nextCursor: string | undefined;
}

interface Templates {
  resourceTemplates: { uriTemplate: string; name: string; description: string; mimeType?: string }[];
}

type Content = Omit<Resource, 'name'> & ({ text: string } | { blob: string });

interface Source {
  size: number;
  read(offset: number, length: number): Buffer;
}

interface Readable {
  mimeType: string;
  /** The most for one answer. It stays under the limit of a message as Base64, or with every byte escaped. */
  partBytes: number;
  /** Undefined where the job has no such file. */
  open(job: Job, reader: Reader): Promise<Source | undefined>;
}

/** What a job has at most one of. Results link to these. */
interface Kind extends Readable {
  description: string;
  /** Undefined where the job has none for this reader. */
  nameIn(job: Job, reader: Reader): string | undefined;
}

const fileSource = (path: string): Source => ({
  size: statOf(path)?.size ?? 0,
  read: (offset, length) => readRange(path, offset, length),
});

const KINDS: Record<string, Kind> = {
  log: {
    description: "A job's whole output.",
    mimeType: 'text/plain',
    partBytes: MiB,
    nameIn: ({ id }) => `${id}.log`,
    open: async ({ id }, { project }) => fileSource(jobFile(project, id, 'log')),
  },
  image: {
    description: 'The firmware that a job built.',
    mimeType: 'application/octet-stream',
    partBytes: 4 * MiB,
    nameIn: ({ image }, reader) => (image && mayReach(reader, image.path) ? basename(image.path) : undefined),
    async open({ id, image }, reader) {
      if (image) resolveUserPath(reader, image.path);
      const { bytes } = await imageOfJob(reader, id);
      return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
    },
  },
};

/** What a run leaves in its folder for its caller. The folder's other files are the job's own business. */
const RUN_FILES: [RegExp, string][] = [
  [/^[\w-]+\.png$/, 'image/png'],
  [/^[\w-]+\.vcd$/, 'application/octet-stream'],
  [/^pins\.json$/, 'application/json'],
];

function runFile(name: string): Readable | undefined {
  const [, mimeType] = RUN_FILES.find(([pattern]) => pattern.test(name)) ?? [];
  if (!mimeType) return undefined;
  return {
    mimeType,
    partBytes: 4 * MiB,
    async open({ id }, { project }) {
      const path = jobFile(project, id, name);
      return isFile(path) ? fileSource(path) : undefined;
    },
  };
}

/** Some clients refuse a larger picture. */
const PICTURE_BYTES = MiB;
const JOBS_PER_PAGE = 20;
const URI = /^bringup:\/\/jobs\/([\w-]+)\/(?:(log|image)|files\/([^/?]+))(?:\?part=([1-9]\d*))?$/;
const uriOf = (id: string, kind: string): string => `bringup://jobs/${id}/${kind}`;

/** None for a job that cannot be read; its tools say why. */
async function resourcesOf(reader: Reader, id: string): Promise<Resource[]> {
  try {
    const job = await readJob(reader.project, id);
    return Object.entries(KINDS).flatMap(([kind, { mimeType, nameIn }]) => {
      const name = nameIn(job, reader);
      return name ? { uri: uriOf(id, kind), name, mimeType } : [];
    });
  } catch {
    return [];
  }
}

function listTemplates(): Templates {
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

/** Newest first. The cursor is the last job of the page before, so new jobs do not shift the pages. */
async function listResources(reader: Reader, cursor: unknown): Promise<Listing> {
  const ids = jobIds(reader.project);
  const start = cursor ? ids.indexOf(String(cursor)) + 1 : 0;
  if (cursor && start === 0) throw new RpcError(INVALID_PARAMS, 'Unknown cursor. List again without one.');
  const page = ids.slice(start, start + JOBS_PER_PAGE);
  const resources = (await Promise.all(page.map((id) => resourcesOf(reader, id)))).flat();
  return { resources, nextCursor: start + page.length < ids.length ? page.at(-1) : undefined };
}

/** What is too large for one answer is refused, not cut: half an image must never pass for a whole one. */
function contentOf(
  uri: string,
  { mimeType, partBytes }: Readable,
  source: Source,
  part: number | undefined,
): Content {
  const parts = Math.max(1, Math.ceil(source.size / partBytes));
  if (part === undefined ? parts > 1 : part > parts) {
    const advice = `Read it with ?part=1 to ?part=${parts}, of ${describeBytes(partBytes)} each, and join them.`;
    throw new RpcError(INVALID_PARAMS, `It has ${source.size} bytes. ${advice}`, {
      uri,
      size: source.size,
      parts,
    });
  }
  const bytes = source.read(((part ?? 1) - 1) * partBytes, partBytes);
  // A part of a log may end inside a character, so only a whole one is text.
  const isText = mimeType === 'text/plain' && part === undefined;
  return { uri, mimeType, ...(isText ? { text: bytes.toString() } : { blob: bytes.toString('base64') }) };
}

async function readResource(
  reader: Reader,
  given: unknown,
  stateless: boolean,
): Promise<{ contents: Content[] }> {
  const uri = clip(String(given), 200);
  const notFound = (reason: string, code?: string): RpcError =>
    new RpcError(stateless ? INVALID_PARAMS : RESOURCE_NOT_FOUND, reason, { uri, code });
  const [, id = '', name = '', file = '', part] = URI.exec(uri) ?? [];
  const kind = KINDS[name] ?? runFile(file);
  if (!kind) throw notFound(`Unknown resource. Use ${uriOf('BUILD_ID', 'log')}, or /image.`);
  const source = await readJob(reader.project, id)
    .then((job) => kind.open(job, reader))
    .catch((error) => {
      const { message, code } = toFailure(error);
      throw notFound(message, code);
    });
  if (!source) throw notFound('The job has no such file. Its result names those that it has.');
  return { contents: [contentOf(uri, kind, source, part === undefined ? undefined : Number(part))] };
}

export async function answerResources(
  reader: Reader,
  { method, params }: RpcRequest,
  stateless: boolean,
): Promise<{ contents: Content[] } | Listing | Templates> {
  if (method === 'resources/read') return readResource(reader, params.uri, stateless);
  if (method === 'resources/list') return listResources(reader, params.cursor);
  if (method === 'resources/templates/list') return listTemplates();
  throw unknownMethod(method);
}

/** The last of a run's screenshots, so that a model sees the display without a further call. */
export function pictureOf({ project }: Reader, id: string, screenshots: unknown): Attachment[] {
  const last = Array.isArray(screenshots) ? screenshots.at(-1) : undefined;
  if (typeof last !== 'string') return [];
  const { size, read } = fileSource(jobFile(project, id, basename(last)));
  if (size === 0 || size > PICTURE_BYTES) return [];
  return [{ type: 'image', mimeType: 'image/png', data: read(0, size).toString('base64') }];
}

export async function linksTo(reader: Reader, id: string): Promise<Attachment[]> {
  return (await resourcesOf(reader, id)).map((resource) => ({ type: 'resource_link', ...resource }));
}
