import { ANY_SCENARIO, type Finding, type ReaderFactory, type ScenarioKeys } from './finding';

const UNLOADED =
  /^ERROR +- (.+?): can't load \(skipping\): (\w+\((?:msg=)?["']?)?(.*?)(?:\\n *)?(?:["']\))?$/;
const SCHEMA_DETAIL = /^ - (.*?)\. (?:Value p|P)ath: '\/?(.*?)'(?: Enum: \[(.*)\])?/;
/** Zephyr 3.4 names the scenario first. */
const UNKNOWN_BOARD =
  /^ERROR +- (?:(\w+) in (\S+)|(\S+) - (\w+)|platform_filter) - unrecognized platform - (\S+)$/;

const ofScenario = (name: string, ...keys: string[]): string[] => [
  'tests',
  name.replace(/.*\//, ''),
  ...keys,
];

function keysOfComplaint(message: string): ScenarioKeys {
  const name = /^(?:bad test name|Duplicate test suite) '(.+?)'/.exec(message)?.[1];
  if (name) return { keys: ofScenario(name) };
  if (message.includes('console harness'))
    return { keys: ofScenario(ANY_SCENARIO, 'harness'), holding: 'console' };
  return { keys: [] };
}

const inFolder = (file: string, message: string, scenario: ScenarioKeys): Finding => ({
  severity: 'error',
  kind: 'scenario',
  message,
  places: [{ file }],
  scenario,
});

function schemaFacts([, detail = '', path = '', choices]: string[]): Partial<Finding> {
  const unknownKey = /^Key '(.+)' was not defined/.exec(detail)?.[1];
  return {
    message: detail.replace(/'b('.*')'/, '$1'),
    hint: choices && `Use one of: ${choices.replaceAll("'", '')}.`,
    scenario: { keys: [...path.split('/'), unknownKey].flatMap((key) => key || []) },
  };
}

function unknownBoard([, key, name, oldName, oldKey = '', subject = '']: string[]): Finding {
  const scenario = name ?? oldName;
  return {
    severity: 'error',
    kind: 'board',
    problem: 'target',
    subject,
    message: `unrecognized platform - ${subject}`,
    hint: 'list_boards with include_all has the targets.',
    places: [],
    scenario: scenario ? { keys: ofScenario(scenario, key ?? oldKey), holding: subject } : undefined,
  };
}

/** Why twister ran nothing. The place of a `scenario` is its folder. */
export const twisterReader: ReaderFactory = (emit) => {
  let unloaded: Finding | undefined;
  let badFilter: Finding | undefined;
  return (line) => {
    const detail = unloaded && SCHEMA_DETAIL.exec(line);
    if (detail) Object.assign(unloaded ?? {}, schemaFacts(detail));
    const [, folder, , message = ''] = UNLOADED.exec(line) ?? [];
    unloaded = folder ? inFolder(folder, message, keysOfComplaint(message)) : undefined;
    if (unloaded) emit(unloaded);

    const keys = ofScenario(ANY_SCENARIO, 'filter');
    const filtered = /^Failed processing (.+)$/.exec(line)?.[1];
    if (filtered) {
      badFilter = inFolder(filtered, 'Twister cannot read a filter', { keys });
      emit(badFilter);
    }
    const [, fault, holding] = /^SyntaxError: (Unexpected (?:token '(.*)'|.*))$/.exec(line) ?? [];
    if (badFilter && fault)
      Object.assign(badFilter, { message: `In a filter: ${fault}`, scenario: { keys, holding } });

    const board = UNKNOWN_BOARD.exec(line);
    if (board) emit(unknownBoard(board));
    return Boolean(detail || unloaded || filtered || (badFilter && fault) || board);
  };
};
