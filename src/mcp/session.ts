import { isObject, type JsonObject } from '../formats/json/value';
import { suggest } from '../formats/text/nearest';
import { clip } from '../formats/text/text';
import { errorMessage, Failure } from '../system/failure';
import { serverIdentity } from '../system/identity';
import type { Caller, Connection } from '../tool/context';
import { invoke } from '../tool/invoke';
import { describeTool } from '../tool/schema';
import { mayCall, type Tool } from '../tool/tool';
import { type Notify, ToolCall } from './call';
import {
  cancelledId,
  errorResponse,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  INVALID_REQUEST,
  type Incoming,
  isRequestId,
  type RequestId,
  RpcError,
  type RpcMessage,
  type RpcRequest,
  type RpcResponse,
  unknownMethod,
} from './json-rpc';
import type { Attachment } from './resources';
import {
  asBatchMember,
  BATCH_REVISION,
  HANDSHAKE_REVISIONS,
  isStateless,
  LINK_REVISION,
  META_SERVER_INFO,
  META_VERSION,
  metaOf,
  NEWEST_HANDSHAKE_REVISION,
  REVISIONS,
} from './revisions';
import type { Server } from './server';

/** Private, since the list depends on the caller's role. */
const CACHING = { ttlMs: 300_000, cacheScope: 'private' };
/** Jobs come and go, and a log grows. */
const NO_CACHING = { ...CACHING, ttlMs: 0 };

/** What the server offers to one caller. */
interface Offer {
  tools: Tool[];
  capabilities: { tools: object; resources: object | undefined; extensions: object | undefined };
  instructions: string | undefined;
}

function offerTo(caller: Caller, server: Server): Offer {
  const tools = server.tools.filter((tool) => mayCall(caller, tool));
  const names = new Set(tools.map(({ name }) => name));
  const lines = server.instructions.filter((line) => line.tools.every((name) => names.has(name)));
  return {
    tools,
    capabilities: {
      tools: {},
      // Resources are the files of jobs, so they are for whoever may read a job's log.
      resources: names.has('build_log') ? {} : undefined,
      // The skill teaches a loop around run_firmware.
      extensions: names.has('run_firmware') ? { 'io.modelcontextprotocol/skills': {} } : undefined,
    },
    instructions: lines.map(({ text }) => text).join('\n') || undefined,
  };
}

/** Also finds one that the caller's role does not allow, so that the call can say so. */
function toolNamed({ tools }: Server, name: unknown): Tool {
  if (typeof name !== 'string') throw new RpcError(INVALID_PARAMS, '"name" must be the name of a tool.');
  const tool = tools.find((offered) => offered.name === name || offered.aliases?.includes(name));
  if (tool) return tool;
  const names = tools.map((offered) => offered.name);
  throw new RpcError(INVALID_PARAMS, `Unknown tool "${clip(name, 80)}". ${suggest(name, names)}`);
}

const isAboutSkills = ({ method, params }: RpcRequest): boolean =>
  method.startsWith('skills/') || (method === 'resources/read' && String(params.uri).startsWith('skill:'));

/** The MCP dispatcher for one client. Transports feed it messages and carry its answers. */
export class Session {
  revision = NEWEST_HANDSHAKE_REVISION;
  private hasEnded = false;
  private readonly calls = new Map<RequestId, ToolCall>();

  constructor(
    private readonly server: Server,
    public caller: Caller,
    private readonly connection: Connection,
    /** Whether the requests of a batch run one after another. */
    private readonly sequential = false,
  ) {}

  /** Awaited before each tool call, on a server that has other callers. */
  takeTurn: (() => Promise<void>) | undefined;

  get isBusy(): boolean {
    return this.calls.size > 0;
  }

  /** Never rejects. Gives nothing for a notification, or for a request that was cancelled. */
  handle(incoming: Incoming, notify: Notify): Promise<RpcResponse | RpcResponse[] | undefined> {
    return incoming.kind === 'batch'
      ? this.handleBatch(incoming.messages, notify)
      : this.handleOne(incoming, notify);
  }

  cancel(id: RequestId): void {
    this.calls.get(id)?.cancel(new Failure('CANCELLED', 'The call was cancelled.'));
  }

  /** For when the client is gone. */
  cancelAll(): void {
    this.hasEnded = true;
    for (const id of this.calls.keys()) this.cancel(id);
  }

  interruptAll(reason: Failure): void {
    for (const call of this.calls.values()) call.interrupt(reason);
  }

  private async handleBatch(
    messages: RpcMessage[],
    notify: Notify,
  ): Promise<RpcResponse | RpcResponse[] | undefined> {
    if (this.revision !== BATCH_REVISION) {
      const reason = `Only revision ${BATCH_REVISION} has batches. Send the messages one by one.`;
      return errorResponse(undefined, new RpcError(INVALID_REQUEST, reason));
    }
    const answers: Promise<RpcResponse | undefined>[] = [];
    for (const message of messages) {
      answers.push(this.handleOne(asBatchMember(message), notify));
      if (this.sequential) await answers.at(-1);
      if (this.hasEnded) break;
    }
    const responses = (await Promise.all(answers)).filter((answer) => answer !== undefined);
    return responses.length > 0 ? responses : undefined;
  }

  private async handleOne(message: RpcMessage, notify: Notify): Promise<RpcResponse | undefined> {
    if (message.kind === 'invalid') return errorResponse(message.id, message.error);
    if (message.kind !== 'request') {
      const id = cancelledId(message);
      if (id !== undefined) this.cancel(id);
      return undefined;
    }
    try {
      const stateless = isStateless(message.params);
      const result = await this.answer(message, stateless, notify);
      return result && { jsonrpc: '2.0', id: message.id, result: stateless ? this.stamp(result) : result };
    } catch (error) {
      return errorResponse(
        message.id,
        error instanceof RpcError ? error : new RpcError(INTERNAL_ERROR, errorMessage(error)),
      );
    }
  }

  private answer(
    request: RpcRequest,
    stateless: boolean,
    notify: Notify,
  ): object | Promise<object | undefined> {
    const { method, params } = request;
    if (method === 'tools/call') return this.callTool(request, stateless, notify);
    if (method === 'tools/list') return { tools: this.listTools(params), ...(stateless && CACHING) };
    if (method === 'initialize' && !stateless) return this.initialize(params);
    if (method === 'ping' && !stateless) return {};
    const { capabilities, instructions } = offerTo(this.caller, this.server);
    if (capabilities.extensions && isAboutSkills(request))
      return import('./skills').then(({ answerSkills }) => ({
        ...answerSkills(request),
        ...(stateless && CACHING),
      }));
    if (method.startsWith('resources/') && capabilities.resources)
      return this.serveResources(request, stateless);
    if (method !== 'server/discover') throw unknownMethod(method);
    if (!stateless) throw new RpcError(INVALID_PARAMS, `server/discover needs _meta["${META_VERSION}"].`);
    return { supportedVersions: REVISIONS, capabilities, instructions, ...CACHING };
  }

  private async serveResources(request: RpcRequest, stateless: boolean): Promise<object> {
    const { answerResources } = await import('./resources');
    await this.takeTurn?.();
    const reader = { project: this.server.project, caller: this.caller, connection: this.connection };
    return { ...(await answerResources(reader, request, stateless)), ...(stateless && NO_CACHING) };
  }

  private stamp(result: object): object {
    return {
      ...result,
      resultType: 'complete',
      _meta: { [META_SERVER_INFO]: serverIdentity(this.server.project) },
    };
  }

  private initialize({ protocolVersion }: JsonObject): object {
    this.revision =
      HANDSHAKE_REVISIONS.find((known) => known === protocolVersion) ?? NEWEST_HANDSHAKE_REVISION;
    const { capabilities, instructions } = offerTo(this.caller, this.server);
    return {
      protocolVersion: this.revision,
      capabilities,
      serverInfo: serverIdentity(this.server.project),
      instructions,
    };
  }

  private listTools({ cursor }: JsonObject): object[] {
    if (cursor) throw new RpcError(INVALID_PARAMS, 'Unknown cursor. The list has one page; leave it out.');
    return offerTo(this.caller, this.server).tools.map(describeTool);
  }

  private async callTool(
    { id, params }: RpcRequest,
    stateless: boolean,
    notify: Notify,
  ): Promise<object | undefined> {
    const tool = toolNamed(this.server, params.name);
    const given = params.arguments ?? {};
    if (!isObject(given)) throw new RpcError(INVALID_PARAMS, '"arguments" must be an object.');
    if (this.calls.has(id))
      throw new RpcError(INVALID_REQUEST, 'A request with this id is still running. Use a new id.');

    const { progressToken } = metaOf(params);
    const call = new ToolCall(
      this.server,
      this.caller,
      this.connection,
      isRequestId(progressToken) ? progressToken : undefined,
      notify,
    );
    this.calls.set(id, call);
    if (this.takeTurn) await this.takeTurn();
    const { result, json } = await invoke(tool, given, call);
    const attachments =
      typeof result.build_id === 'string' ? await this.attachmentsOf(call, result, stateless) : [];
    call.end();
    this.calls.delete(id);
    if (call.cancelled) return undefined;
    return {
      content: [{ type: 'text', text: json }, ...attachments],
      structuredContent: result,
      isError: !result.success,
    };
  }

  /** The content that follows a result about a job. */
  private async attachmentsOf(
    call: ToolCall,
    { build_id, screenshots }: JsonObject,
    stateless: boolean,
  ): Promise<Attachment[]> {
    const knowsLinks = stateless || this.revision >= LINK_REVISION;
    const mayLink = knowsLinks && offerTo(call.caller, this.server).capabilities.resources;
    if (!mayLink && !screenshots) return [];
    const { linksTo, pictureOf } = await import('./resources');
    const id = String(build_id);
    return [...pictureOf(call, id, screenshots), ...(mayLink ? await linksTo(call, id) : [])];
  }
}
