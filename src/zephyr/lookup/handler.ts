import { type JsonObject, jsonBytes } from '../../formats/json/value';
import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import { versionOf } from '../../system/zephyr-version';
import type { ToolContext } from '../../tool/context';
import { mayReach } from '../../tool/user-path';
import { invalidArgument } from '../../tool/validate';
import { findApps } from '../apps';
import { noteOfChange } from '../explain/renames';
import { devicetreeOf } from '../reference/board-devicetree';
import { Reference } from '../reference/reference';
import { appRoot, modulesOf } from '../reference/roots';
import { findWorkspace } from '../workspace';
import { api } from './api';
import { binding } from './binding';
import { board, findTarget, shield } from './board';
import { asSpelt, byWords, type Found, misspelt } from './find';
import { fitted } from './fit';
import type { Asking, Heading, Kind } from './kind';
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
  if (/^"?\w+,\S+$/.test(query)) return [binding];
  return /^(SB_)?CONFIG_\S+$/.test(query) ? [symbol] : Object.values(KINDS);
}

/** Leaves out what is not defined, and what comes twice. */
function matchesOf(candidates: Found[], asking: Asking): Match[] {
  const isFirst = (found: Found, at: number): boolean =>
    candidates.findIndex(({ kind, name }) => kind === found.kind && name === found.name) === at;
  return candidates.filter(isFirst).flatMap(({ kind, name }) => {
    const heading = kind.heading(name, asking.reference.of(kind.subject).sourcesOf(name), asking);
    return heading ? { kind: kind.subject.kind, name, ...heading, summary: clip(heading.summary, 140) } : [];
  });
}

interface Unknown {
  meant: Found[];
  isSlip: boolean;
  remark: string;
}

/** For a name that is not defined: what Zephyr's notes say of it, and the names that may be meant. */
function ofUnknownName(query: string, kinds: Kind[], asking: Asking): Unknown {
  const { reference } = asking;
  const bare = query.replace(/\(\)$|=.*/, '');
  const note =
    noteOfChange(bare, reference.zephyrBase) ?? noteOfChange(`CONFIG_${bare}`, reference.zephyrBase);
  const inNote = (note?.names ?? [])
    .flatMap((name) => asSpelt(name, kinds, reference).filter((found) => name.startsWith(found.name)))
    .filter((found) => matchesOf([found], asking).length > 0);
  const nouns = kinds
    .map(({ noun }) => noun)
    .join(', ')
    .replace(/, (?!.*,)/, ' or ');
  const near = misspelt(query, kinds, reference);
  return {
    meant: [...inNote.slice(0, 3), ...near],
    isSlip: near.some(({ edits }) => edits <= 1),
    remark: `No ${nouns} here is named "${query}". ${note?.quote ?? ''}`.trim(),
  };
}

async function correctionOf(query: string, kinds: Kind[], asking: Asking): Promise<Unknown | undefined> {
  for (const kind of kinds) {
    const found = await kind.correct?.(query, asking);
    if (found) return { meant: [{ kind, name: found.name }], isSlip: true, remark: found.remark };
  }
  return undefined;
}

async function search(query: string, kinds: Kind[], asking: Asking, remark?: string): Promise<LookupResult> {
  const { reference } = asking;
  const correction = await correctionOf(query, kinds, asking);
  const exact = asSpelt(query, kinds, reference).filter(
    (found) => found.kind !== correction?.meant[0]?.kind && matchesOf([found], asking).length > 0,
  );
  const [first] = exact;
  const unknown = first || /\s/.test(query) ? undefined : (correction ?? ofUnknownName(query, kinds, asking));
  // A lone word may be a name, or nearly one, by chance.
  const isSettled = (first || unknown?.isSlip) && !/^[a-z\d]+$/.test(query);
  const alike = isSettled ? [] : byWords(query, kinds, reference, MOST_MATCHES);
  const matches = matchesOf([...exact, ...(unknown?.meant ?? []), ...alike], asking).slice(0, MOST_MATCHES);
  const advice =
    matches.length > 0
      ? 'Look a match up by its name for the details.'
      : 'Nothing is like it. Try other words.';
  const message = [unknown?.remark, !first && advice, remark].filter(Boolean).join(' ') || undefined;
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
  return search(query, kindsFor({ ...args, query }), asking, remark);
}
