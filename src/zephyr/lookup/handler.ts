import { type JsonObject, jsonBytes } from '../../formats/json/value';
import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import type { ToolContext } from '../../tool/context';
import { mayReach } from '../../tool/user-path';
import { invalidArgument } from '../../tool/validate';
import { findApps } from '../apps';
import { noteOfChange } from '../explain/renames';
import { devicetreeOf } from '../reference/board-devicetree';
import { Reference } from '../reference/reference';
import { appRoot, modulesOf } from '../reference/roots';
import { findWorkspace, versionOf } from '../workspace';
import { api } from './api';
import { binding } from './binding';
import { board, findTarget, shield } from './board';
import { byWords, exactly, type Found, misspelt } from './find';
import { fitted } from './fit';
import type { Asking, Heading, Kind } from './match';
import { sample } from './sample';
import { symbol } from './symbol';

const KINDS = { api, kconfig: symbol, binding, board, shield, sample } satisfies Record<string, Kind>;
/** Leaves room for the fields that every result has, within 4 KB. */
const ANSWER_BYTES = 3900;
const MOST_MATCHES = 10;
const LONGEST_QUERY = 200;

interface LookupArguments {
  query: string;
  kind?: keyof typeof KINDS;
  board?: string;
  workspace_path?: string;
}

type Match = { kind: string; name: string } & Heading & JsonObject;

export interface LookupResult {
  zephyr: string;
  /** Whether the first match is the name that was asked for. Only then does it have details. */
  exact: boolean;
  matches: Match[];
  message?: string;
}

/** The index of a workspace. `remark` says what it lacks. */
export async function openReference(
  context: ToolContext,
  workspacePath: string | undefined,
): Promise<{ reference: Reference; remark?: string }> {
  const workspace = findWorkspace(context, workspacePath);
  if (!workspace.zephyrBase)
    throw new Failure('WORKSPACE_NOT_FOUND', `${workspace.dir} holds no Zephyr. Run \`west update\` there.`);
  const modules = await modulesOf(workspace, context.project, context.signal);
  const apps = findApps(context, workspace).map(({ path }) => appRoot(path));
  const others = [...(modules ?? []).filter(({ dir }) => mayReach(context, dir)), ...apps];
  return {
    reference: new Reference(workspace.zephyrBase, others, context.project),
    remark: modules ? undefined : `\`west list\` fails in ${workspace.dir}, so no module was searched.`,
  };
}

function kindsFor({ query, kind }: LookupArguments): Kind[] {
  if (kind) return [KINDS[kind]];
  return /^(SB_)?CONFIG_\S+$/.test(query) ? [symbol] : Object.values(KINDS);
}

function matchOf({ kind, name }: Found, asking: Asking): Match | [] {
  const heading = kind.heading(name, asking.reference.of(kind.subject).sourcesOf(name), asking);
  return heading ? { kind: kind.subject.kind, name, ...heading, summary: clip(heading.summary, 140) } : [];
}

/** What Zephyr's notes say of a name that is not there, and the names in that note which are. */
function changeOf(query: string, kinds: Kind[], reference: Reference): { quote?: string; named: Found[] } {
  const bare = query.replace(/\(\)$|=.*/, '');
  const { quote, names = [] } =
    noteOfChange(bare, reference.zephyrBase) ?? noteOfChange(`CONFIG_${bare}`, reference.zephyrBase) ?? {};
  const named = names.flatMap((name) =>
    exactly(name, kinds, reference).filter((found) => name.startsWith(found.name)),
  );
  return { quote, named: named.slice(0, 3) };
}

export async function lookup(args: LookupArguments, context: ToolContext): Promise<LookupResult> {
  const query = args.query.trim();
  if (!/[a-z\d]/i.test(query) || query.length > LONGEST_QUERY)
    throw invalidArgument(
      'query',
      `must be a name or a few English words, of at most ${LONGEST_QUERY} characters.`,
    );
  const { reference, remark } = await openReference(context, args.workspace_path);
  const asking: Asking = { reference, context, workspacePath: args.workspace_path };
  if (args.board !== undefined) {
    const target = await findTarget(args.board, asking);
    asking.board = { ...target, nodes: () => devicetreeOf(target, reference, context.signal) };
  }

  const kinds = kindsFor({ ...args, query });
  const exact = exactly(query, kinds, reference).filter(
    (found) => [matchOf(found, asking)].flat().length > 0,
  );
  const [first] = exact;
  const isName = !/\s/.test(query);
  const isUnknownName = isName && !first;
  const change = isUnknownName ? changeOf(query, kinds, reference) : { named: [] };
  // A lone word may be a name by chance, and is searched for too.
  const isSettled = first && !/^[a-z\d]+$/.test(query);
  const candidates = [
    ...exact,
    ...change.named,
    ...(isUnknownName ? misspelt(query, kinds, reference) : []),
    ...(isSettled ? [] : byWords(query, kinds, reference, MOST_MATCHES)),
  ];
  const matches = candidates
    .filter(
      (found, at) =>
        candidates.findIndex(({ kind, name }) => kind === found.kind && name === found.name) === at,
    )
    .slice(0, MOST_MATCHES)
    .flatMap((found) => matchOf(found, asking));

  const remarks = [
    isUnknownName &&
      `No ${args.kind ?? (kinds.length === 1 ? 'symbol' : 'symbol, compatible, C name, sample, board or shield')} here is named "${query}".`,
    change.quote,
    !first &&
      (matches.length > 0
        ? 'Look a match up by its name for the details.'
        : 'Nothing is like it. Try other words.'),
    remark,
  ];
  const message = remarks.filter(Boolean).join(' ') || undefined;
  const result = { zephyr: versionOf(reference.zephyrBase), exact: first !== undefined, matches, message };
  if (first && matches[0]) {
    const { kind, name } = first;
    const details = await kind.details(name, reference.of(kind.subject).sourcesOf(name), asking, query);
    const room =
      ANSWER_BYTES - jsonBytes({ ...result, matches: matches.slice(0, Math.min(exact.length, 3)) });
    Object.assign(matches[0], fitted(details, room));
  }
  while (matches.length > 1 && jsonBytes(result) > ANSWER_BYTES) matches.pop();
  return result;
}
