// Works out what a user must change for a Kconfig condition to hold on the board at hand.
import { type Condition, isTrue, parseCondition } from '../../formats/zephyr/kconfig-condition';
import type { KconfigModel } from './kconfig-model';

export type Change =
  | { type: 'option'; name: string; value: 'y' | 'n' }
  /** `symbol` is the X of `ZEPHYR_X_MODULE`. */
  | { type: 'module'; symbol: string }
  | { type: 'node'; compatible: string };

/** Undefined where nothing that the user can change would do. */
export type Changes = Change[] | undefined;

const EFFORT = { option: 1, module: 3, node: 10 };
/** These follow from the board, also where Zephyr gives them a prompt. */
const HARDWARE = /^(SOC|BOARD)_/;

const effortOf = (changes: Change[]): number => changes.reduce((sum, { type }) => sum + EFFORT[type], 0);

export const easiestFirst = (ways: Changes[]): Change[][] =>
  ways.filter((way) => way !== undefined).sort((a, b) => effortOf(a) - effortOf(b));

function together(parts: (() => Changes)[]): Changes {
  const all = new Map<string, Change>();
  for (const part of parts) {
    const changes = part();
    if (!changes) return undefined;
    for (const change of changes) all.set(JSON.stringify(change), change);
  }
  return [...all.values()];
}

const onlyOptions = (changes: Changes): boolean => changes?.every(({ type }) => type === 'option') ?? false;

export class ChangeFinder {
  private readonly found = new Map<string, Changes>();

  constructor(private readonly model: KconfigModel) {}

  toMeet(conditions: string[]): Changes {
    return together(conditions.map((condition) => () => this.toMake(parseCondition(condition), true)));
  }

  /** For one of the symbol's definitions to apply. */
  toMeetDependenciesOf(name: string): Changes {
    const homes = this.model.definitionsOf(name).filter(({ type }) => type);
    return easiestFirst(
      homes.map(({ dependencies, prompt = 'y' }) => this.toMeet([...dependencies, prompt])),
    )[0];
  }

  toEnable(name: string): Changes {
    if (this.model.isOn(name)) return [];
    if (!this.found.has(name)) {
      // Marked as impossible during the search, so that a circular dependency ends it.
      this.found.set(name, undefined);
      this.found.set(name, this.findWayToEnable(name));
    }
    return this.found.get(name);
  }

  /** For a symbol without a prompt: each set of options that would give it `value` through a `select` or a `default`. */
  waysToGive(name: string, value: string): Change[][] {
    const selectors = value === 'y' ? this.model.selectorsOf(name) : [];
    const bySelect = selectors.map((selector) => [...selector.conditions, selector.name]);
    const byDefault = this.model.definitionsOf(name).flatMap(({ defaults, dependencies }) =>
      defaults.flatMap((clause) => {
        const follows = value === 'y' && clause.value !== 'n' ? [clause.value] : undefined;
        const own = clause.value === value ? [] : follows;
        return own ? [[...dependencies, clause.condition, ...own]] : [];
      }),
    );
    const ways = [...bySelect, ...byDefault].map((conditions) => this.toMeet(conditions));
    return easiestFirst(ways.filter((way) => onlyOptions(way) && way?.length));
  }

  private findWayToEnable(name: string): Changes {
    const symbol = /^ZEPHYR_(\w+)_MODULE$/.exec(name)?.[1];
    if (symbol) return [{ type: 'module', symbol }];
    if (HARDWARE.test(name)) return undefined;
    const definitions = this.model.definitionsOf(name);
    const compatible = /^\$\(dt_compat_enabled,(.*)\)$/.exec(definitions[0]?.defaults[0]?.value ?? '')?.[1];
    if (compatible) return [{ type: 'node', compatible }];
    if (!definitions.some(({ prompt }) => prompt)) return this.waysToGive(name, 'y')[0];
    const before = this.toMeetDependenciesOf(name);
    const isOnByDefault =
      this.model.assignedValue(name) === 'y' ||
      (this.model.assignedValue(name) === undefined &&
        definitions.some(
          ({ type, defaults: [first] }) => type && first?.value === 'y' && first.condition === 'y',
        ));
    return (
      before &&
      (isOnByDefault && before.length > 0 ? before : [...before, { type: 'option', name, value: 'y' }])
    );
  }

  private toDisable(name: string): Changes {
    const canAssign = this.model.definitionsOf(name).some(({ prompt, choice }) => prompt && !choice);
    const isForced = this.model.activeSelectorsOf(name).some(({ isWeak }) => !isWeak);
    return canAssign && !isForced && !HARDWARE.test(name)
      ? [{ type: 'option', name, value: 'n' }]
      : undefined;
  }

  private toMake(condition: Condition, wanted: boolean): Changes {
    if (isTrue(condition, this.model.lookup) === wanted) return [];
    if (condition.op === 'not') return this.toMake(condition.part, !wanted);
    if (condition.op === 'compare') return undefined;
    if (condition.op === 'term')
      return wanted ? this.toEnable(condition.term) : this.toDisable(condition.term);
    const parts = condition.parts.map((part) => () => this.toMake(part, wanted));
    return (condition.op === 'all') === wanted
      ? together(parts)
      : easiestFirst(parts.map((part) => part()))[0];
  }
}
