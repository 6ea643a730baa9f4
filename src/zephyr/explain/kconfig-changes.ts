// Works out what a user must change for a Kconfig condition to hold on the board at hand.

import { moduleOfFlag } from '../../formats/zephyr/kconfig';
import { type Condition, isTrue, parseCondition, valueOfTerm } from '../../formats/zephyr/kconfig-condition';
import type { KconfigModel } from './kconfig-model';

export type KconfigChange =
  | { type: 'option'; name: string; value: string }
  /** `symbol` is the X of `ZEPHYR_X_MODULE`. */
  | { type: 'module'; symbol: string }
  | { type: 'node'; compatible: string };

/** Undefined where nothing that the user can change would do. */
export type KconfigChanges = KconfigChange[] | undefined;

const EFFORT = { option: 1, module: 3, node: 10 };
/** Without a prompt, these follow from the board. */
const HARDWARE = /^(SOC|BOARD)_/;
/** Before Zephyr 3.7, these files give the board and its chip a prompt, though the user has no choice. */
const NAMES_HARDWARE = /Kconfig\.(soc|series|board)$/;

const effortOf = (changes: KconfigChange[]): number =>
  changes.reduce((sum, { type }) => sum + EFFORT[type], 0);

export const easiestFirst = (ways: KconfigChanges[]): KconfigChange[][] =>
  ways.filter((way) => way !== undefined).sort((a, b) => effortOf(a) - effortOf(b));

/** Undefined also if they want two values for one option. */
function together(parts: (() => KconfigChanges)[]): KconfigChanges {
  const all = new Map<string, KconfigChange>();
  for (const part of parts) {
    const changes = part();
    if (!changes) return undefined;
    for (const change of changes) {
      const key = change.type === 'option' ? change.name : JSON.stringify(change);
      if (JSON.stringify(all.get(key) ?? change) !== JSON.stringify(change)) return undefined;
      all.set(key, change);
    }
  }
  return [...all.values()];
}

const onlyOptions = (changes: KconfigChanges): boolean =>
  changes?.every(({ type }) => type === 'option') ?? false;

type Comparison = Condition & { op: 'compare' };

const setting = (name: string, value: string): KconfigChanges => [{ type: 'option', name, value }];

export class ChangeFinder {
  /** By `NAME=value`. */
  private readonly found = new Map<string, KconfigChanges>();
  private isSearching = false;

  constructor(private readonly model: KconfigModel) {}

  toMeet(conditions: string[]): KconfigChanges {
    return together(conditions.map((condition) => () => this.toMake(parseCondition(condition), true)));
  }

  /** For one of the symbol's definitions to apply. */
  toMeetDependenciesOf(name: string): KconfigChanges {
    const homes = this.model.definitionsOf(name).filter(({ type, prompt }) => type ?? prompt);
    return easiestFirst(
      homes.map(({ dependencies, prompt = 'y' }) => this.toMeet([...dependencies, prompt])),
    )[0];
  }

  toEnable(name: string): KconfigChanges {
    return this.model.isOn(name) ? [] : this.search(`${name}=y`, () => this.findWayToEnable(name));
  }

  /** For a symbol without a prompt: each set of options that would give it `value` through a `select` or a `default`. */
  waysToGive(name: string, value: string): KconfigChange[][] {
    const selectors = value === 'y' ? this.model.selectorsOf(name) : [];
    const bySelect = selectors.map((selector) => this.toMeet([...selector.conditions, selector.name]));
    const byDefault = this.model.definitionsOf(name).flatMap(({ defaults, dependencies }) =>
      defaults.map((clause, index) => {
        const gives =
          value === 'y' ? clause.value : `${clause.value} = ${/^[\w-]+$/.test(value) ? value : `"${value}"`}`;
        // The first default whose condition holds is taken.
        const earlier = defaults.slice(0, index).filter((each) => each.value !== clause.value);
        const overruling = earlier.map(({ condition }) => `!(${condition})`);
        return this.toMeet([gives, ...dependencies, clause.condition, ...overruling]);
      }),
    );
    return easiestFirst([...bySelect, ...byDefault].filter((way) => onlyOptions(way) && way?.length));
  }

  private search(goal: string, find: () => KconfigChanges): KconfigChanges {
    if (this.found.has(goal)) return this.found.get(goal);
    if (!this.isSearching) return this.searchAfresh(goal, find);
    // Marked as impossible during the search, so that a circular dependency ends it.
    this.found.set(goal, undefined);
    this.found.set(goal, find());
    return this.found.get(goal);
  }

  /** What seemed impossible only because of a circle may be possible by now, so that is forgotten. */
  private searchAfresh(goal: string, find: () => KconfigChanges): KconfigChanges {
    for (let known = -1; known < this.found.size && !this.found.has(goal); ) {
      known = this.found.size;
      this.isSearching = true;
      this.search(goal, find);
      this.isSearching = false;
      for (const [each, changes] of this.found) if (!changes) this.found.delete(each);
    }
    return this.found.get(goal);
  }

  private hasPrompt(name: string): boolean {
    return this.model
      .definitionsOf(name)
      .some(({ prompt, file }) => prompt && !(HARDWARE.test(name) && NAMES_HARDWARE.test(file)));
  }

  private findWayToEnable(name: string): KconfigChanges {
    const symbol = moduleOfFlag(name);
    if (symbol) return [{ type: 'module', symbol }];
    const definitions = this.model.definitionsOf(name);
    const compatible = /^\$\(dt_compat_enabled,(.*)\)$/.exec(definitions[0]?.defaults[0]?.value ?? '')?.[1];
    if (compatible) return [{ type: 'node', compatible }];
    if (HARDWARE.test(name) && !this.hasPrompt(name)) return undefined;
    const before = this.hasPrompt(name) ? this.toMeetDependenciesOf(name) : undefined;
    if (!before) return this.waysToGive(name, 'y')[0];
    const isOnByDefault =
      this.model.assignedValue(name) === 'y' ||
      (this.model.assignedValue(name) === undefined &&
        definitions.some(
          ({ type, defaults: [first] }) => type && first?.value === 'y' && first.condition === 'y',
        ));
    return isOnByDefault && before.length > 0 ? before : together([() => before, () => setting(name, 'y')]);
  }

  private findWayToDisable(name: string): KconfigChanges {
    const { model } = this;
    if (HARDWARE.test(name) && !this.hasPrompt(name)) return undefined;
    const rivals = model.choiceOf(name).filter((member) => !model.isOn(member));
    if (rivals.length > 0) return easiestFirst(rivals.map((rival) => this.toEnable(rival)))[0];
    const hasPrompt = this.hasPrompt(name);
    const selecting = model
      .activeSelectorsOf(name)
      .filter(({ isWeak }) => !(isWeak && hasPrompt))
      .map((selector) => [selector.name, ...selector.conditions]);
    const defaulting = (hasPrompt ? [] : model.definitionsOf(name)).flatMap(({ defaults, dependencies }) =>
      defaults.map(({ value, condition }) => [value, condition, ...dependencies]),
    );
    const undone = [...selecting, ...defaulting].map((all) => `!((${all.join(') && (')}))`);
    const changes = together([() => this.toMeet(undone), () => (hasPrompt ? setting(name, 'n') : [])]);
    return changes?.length ? changes : undefined;
  }

  /** Tries values near the other side's for each side that is a symbol. */
  private toCompare(comparison: Comparison, wanted: boolean): KconfigChanges {
    const { lookup } = this.model;
    const { left, right } = comparison;
    const sides = [
      [left, right],
      [right, left],
    ] as const;
    const ways = sides.flatMap(([name, other]) => {
      const type = this.model.definitionsOf(name).find((definition) => definition.type)?.type;
      const limit = valueOfTerm(other, lookup);
      const near = [Number(limit) + 1, Number(limit) - 1].filter((each) => each >= 0).map(String);
      const value = (type === 'bool' ? ['y', 'n'] : [limit, ...near]).find(
        (each) => isTrue(comparison, (term) => (term === name ? each : lookup(term))) === wanted,
      );
      if (!type || value === undefined) return [];
      if (type === 'bool') return [this.toMake({ op: 'term', term: name }, value === 'y')];
      return [this.search(`${name}=${value}`, () => this.findWayToSet(name, value))];
    });
    return easiestFirst(ways)[0];
  }

  private findWayToSet(name: string, value: string): KconfigChanges {
    if (!this.hasPrompt(name)) return this.waysToGive(name, value)[0];
    const isText = this.model.definitionsOf(name).some(({ type }) => type === 'string');
    return together([
      () => this.toMeetDependenciesOf(name),
      () => setting(name, isText ? `"${value}"` : value),
    ]);
  }

  private toMake(condition: Condition, wanted: boolean): KconfigChanges {
    const { lookup } = this.model;
    if (isTrue(condition, lookup) === wanted) return [];
    if (condition.op === 'not') return this.toMake(condition.part, !wanted);
    if (condition.op === 'compare') return this.toCompare(condition, wanted);
    if (condition.op === 'term') {
      const { term } = condition;
      // A call that cannot be made may have either answer.
      if (term.startsWith('$')) return lookup(term) === undefined ? [] : undefined;
      return wanted ? this.toEnable(term) : this.search(`${term}=n`, () => this.findWayToDisable(term));
    }
    const parts = condition.parts.map((part) => () => this.toMake(part, wanted));
    return (condition.op === 'all') === wanted
      ? together(parts)
      : easiestFirst(parts.map((part) => part()))[0];
  }
}
