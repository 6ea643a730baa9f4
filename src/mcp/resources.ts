// The logs and images of jobs as MCP resources, for callers who cannot open the server's files.
import { basename } from 'node:path';
import { clip } from '../formats/text/text';
import { imageOfJob } from '../jobs/image';
import type { Job } from '../jobs/job';
import { jobFile, jobIds, readJob } from '../jobs/store';
import { toFailure } from '../system/failure';
import { readRange, statOf } from '../system/files';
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

export interface ResourceLink extends Resource {
  type: 'resource_link';
}

interface Listing {
  resources: Resource[];
  nextCursor: string | undefined;
}

interface Templates {
  resourceTemplates: (Omit<Resource, 'uri'> & { uriTemplate: string; description: string })[];
}

type Content = Omit<Resource, 'name'> & ({ text: string } | { blob: string });

interface Source {
  size: number;
  read(offset: number, length: number): Buffer;
}

interface Kind {
  description: string;
  mimeType: string;
  /** The most for one answer. It stays under the limit of a message as Base64, or with every byte escaped. */
  partBytes: number;
  /** Undefined where the job has none for this reader. */
  nameIn(job: Job, reader: Reader): string | undefined;
  open(job: Job, reader: Reader): Promise<Source>;
}

const KINDS: Record<string, Kind> = {
  log: {
    description: "A job's whole output.",
    mimeType: 'text/plain',
    partBytes: MiB,
    nameIn: ({ id }) => `${id}.log`,
    async open({ id }, { project }) {
      const path = jobFile(project, id, 'log');
      return { size: statOf(path)?.size ?? 0, read: (offset, length) => readRange(path, offset, length) };
    },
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

const JOBS_PER_PAGE = 20;
const URI = /^bringup:\/\/jobs\/([\w-]+)\/(log|image)(?:\?part=([1-9]\d*))?$/;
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
  return { resourceTemplates };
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
  { mimeType, partBytes }: Kind,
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
  const [, id = '', name = '', part] = URI.exec(uri) ?? [];
  const kind = KINDS[name];
  if (!kind) throw notFound(`Unknown resource. Use ${uriOf('BUILD_ID', 'log')}, or /image.`);
  const source = await readJob(reader.project, id)
    .then((job) => kind.open(job, reader))
    .catch((error) => {
      const { message, code } = toFailure(error);
      throw notFound(message, code);
    });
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

/** The content that follows a result about this job. */
export async function linksTo(reader: Reader, id: string): Promise<ResourceLink[]> {
  return (await resourcesOf(reader, id)).map((resource) => ({ type: 'resource_link', ...resource }));
}
