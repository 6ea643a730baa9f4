"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ChangeFinder = exports.easiestFirst = void 0;
const kconfig_1 = require("../../formats/zephyr/kconfig");
const kconfig_condition_1 = require("../../formats/zephyr/kconfig-condition");
const EFFORT = { option: 1, module: 3, node: 10 };
const HARDWARE = /^(SOC|BOARD)_/;
const NAMES_HARDWARE = /Kconfig\.(soc|series|board)$/;
const effortOf = (changes) => changes.reduce((sum, { type }) => sum + EFFORT[type], 0);
const easiestFirst = (ways) => ways.filter((way) => way !== undefined).sort((a, b) => effortOf(a) - effortOf(b));
exports.easiestFirst = easiestFirst;
function together(parts) {
    const all = new Map();
    for (const part of parts) {
        const changes = part();
        if (!changes)
            return undefined;
        for (const change of changes) {
            const key = change.type === 'option' ? change.name : JSON.stringify(change);
            if (JSON.stringify(all.get(key) ?? change) !== JSON.stringify(change))
                return undefined;
            all.set(key, change);
        }
    }
    return [...all.values()];
}
const onlyOptions = (changes) => changes?.every(({ type }) => type === 'option') ?? false;
const setting = (name, value) => [{ type: 'option', name, value }];
class ChangeFinder {
    model;
    found = new Map();
    isSearching = false;
    constructor(model) {
        this.model = model;
    }
    toMeet(conditions) {
        return together(conditions.map((condition) => () => this.toMake((0, kconfig_condition_1.parseCondition)(condition), true)));
    }
    toMeetDependenciesOf(name) {
        const homes = this.model.definitionsOf(name).filter(({ type, prompt }) => type ?? prompt);
        return (0, exports.easiestFirst)(homes.map(({ dependencies, prompt = 'y' }) => this.toMeet([...dependencies, prompt])))[0];
    }
    toEnable(name) {
        return this.model.isOn(name) ? [] : this.search(`${name}=y`, () => this.findWayToEnable(name));
    }
    waysToGive(name, value) {
        const selectors = value === 'y' ? this.model.selectorsOf(name) : [];
        const bySelect = selectors.map((selector) => this.toMeet([...selector.conditions, selector.name]));
        const byDefault = this.model.definitionsOf(name).flatMap(({ defaults, dependencies }) => defaults.map((clause, index) => {
            const gives = value === 'y' ? clause.value : `${clause.value} = ${/^[\w-]+$/.test(value) ? value : `"${value}"`}`;
            const earlier = defaults.slice(0, index).filter((each) => each.value !== clause.value);
            const overruling = earlier.map(({ condition }) => `!(${condition})`);
            return this.toMeet([gives, ...dependencies, clause.condition, ...overruling]);
        }));
        return (0, exports.easiestFirst)([...bySelect, ...byDefault].filter((way) => onlyOptions(way) && way?.length));
    }
    search(goal, find) {
        if (this.found.has(goal))
            return this.found.get(goal);
        if (!this.isSearching)
            return this.searchAfresh(goal, find);
        this.found.set(goal, undefined);
        this.found.set(goal, find());
        return this.found.get(goal);
    }
    searchAfresh(goal, find) {
        for (let known = -1; known < this.found.size && !this.found.has(goal);) {
            known = this.found.size;
            this.isSearching = true;
            this.search(goal, find);
            this.isSearching = false;
            for (const [each, changes] of this.found)
                if (!changes)
                    this.found.delete(each);
        }
        return this.found.get(goal);
    }
    hasPrompt(name) {
        return this.model
            .definitionsOf(name)
            .some(({ prompt, file }) => prompt && !(HARDWARE.test(name) && NAMES_HARDWARE.test(file)));
    }
    findWayToEnable(name) {
        const symbol = (0, kconfig_1.moduleOfFlag)(name);
        if (symbol)
            return [{ type: 'module', symbol }];
        const definitions = this.model.definitionsOf(name);
        const compatible = /^\$\(dt_compat_enabled,(.*)\)$/.exec(definitions[0]?.defaults[0]?.value ?? '')?.[1];
        if (compatible)
            return [{ type: 'node', compatible }];
        if (HARDWARE.test(name) && !this.hasPrompt(name))
            return undefined;
        const before = this.hasPrompt(name) ? this.toMeetDependenciesOf(name) : undefined;
        if (!before)
            return this.waysToGive(name, 'y')[0];
        const isOnByDefault = this.model.assignedValue(name) === 'y' ||
            (this.model.assignedValue(name) === undefined &&
                definitions.some(({ type, defaults: [first] }) => type && first?.value === 'y' && first.condition === 'y'));
        return isOnByDefault && before.length > 0 ? before : together([() => before, () => setting(name, 'y')]);
    }
    findWayToDisable(name) {
        const { model } = this;
        if (HARDWARE.test(name) && !this.hasPrompt(name))
            return undefined;
        const rivals = model.choiceOf(name).filter((member) => !model.isOn(member));
        if (rivals.length > 0)
            return (0, exports.easiestFirst)(rivals.map((rival) => this.toEnable(rival)))[0];
        const hasPrompt = this.hasPrompt(name);
        const selecting = model
            .activeSelectorsOf(name)
            .filter(({ isWeak }) => !(isWeak && hasPrompt))
            .map((selector) => [selector.name, ...selector.conditions]);
        const defaulting = (hasPrompt ? [] : model.definitionsOf(name)).flatMap(({ defaults, dependencies }) => defaults.map(({ value, condition }) => [value, condition, ...dependencies]));
        const undone = [...selecting, ...defaulting].map((all) => `!((${all.join(') && (')}))`);
        const changes = together([() => this.toMeet(undone), () => (hasPrompt ? setting(name, 'n') : [])]);
        return changes?.length ? changes : undefined;
    }
    toCompare(comparison, wanted) {
        const { lookup } = this.model;
        const { left, right } = comparison;
        const sides = [
            [left, right],
            [right, left],
        ];
        const ways = sides.flatMap(([name, other]) => {
            const type = this.model.definitionsOf(name).find((definition) => definition.type)?.type;
            const limit = (0, kconfig_condition_1.valueOfTerm)(other, lookup);
            const near = [Number(limit) + 1, Number(limit) - 1].filter((each) => each >= 0).map(String);
            const value = (type === 'bool' ? ['y', 'n'] : [limit, ...near]).find((each) => (0, kconfig_condition_1.isTrue)(comparison, (term) => (term === name ? each : lookup(term))) === wanted);
            if (!type || value === undefined)
                return [];
            if (type === 'bool')
                return [this.toMake({ op: 'term', term: name }, value === 'y')];
            return [this.search(`${name}=${value}`, () => this.findWayToSet(name, value))];
        });
        return (0, exports.easiestFirst)(ways)[0];
    }
    findWayToSet(name, value) {
        if (!this.hasPrompt(name))
            return this.waysToGive(name, value)[0];
        const isText = this.model.definitionsOf(name).some(({ type }) => type === 'string');
        return together([
            () => this.toMeetDependenciesOf(name),
            () => setting(name, isText ? `"${value}"` : value),
        ]);
    }
    toMake(condition, wanted) {
        const { lookup } = this.model;
        if ((0, kconfig_condition_1.isTrue)(condition, lookup) === wanted)
            return [];
        if (condition.op === 'not')
            return this.toMake(condition.part, !wanted);
        if (condition.op === 'compare')
            return this.toCompare(condition, wanted);
        if (condition.op === 'term') {
            const { term } = condition;
            if (term.startsWith('$'))
                return lookup(term) === undefined ? [] : undefined;
            return wanted ? this.toEnable(term) : this.search(`${term}=n`, () => this.findWayToDisable(term));
        }
        const parts = condition.parts.map((part) => () => this.toMake(part, wanted));
        return (condition.op === 'all') === wanted
            ? together(parts)
            : (0, exports.easiestFirst)(parts.map((part) => part()))[0];
    }
}
exports.ChangeFinder = ChangeFinder;
