"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ChangeFinder = exports.easiestFirst = void 0;
const kconfig_condition_1 = require("../../formats/zephyr/kconfig-condition");
const EFFORT = { option: 1, module: 3, node: 10 };
const HARDWARE = /^(SOC|BOARD)_/;
const effortOf = (changes) => changes.reduce((sum, { type }) => sum + EFFORT[type], 0);
const easiestFirst = (ways) => ways.filter((way) => way !== undefined).sort((a, b) => effortOf(a) - effortOf(b));
exports.easiestFirst = easiestFirst;
function together(parts) {
    const all = new Map();
    for (const part of parts) {
        const changes = part();
        if (!changes)
            return undefined;
        for (const change of changes)
            all.set(JSON.stringify(change), change);
    }
    return [...all.values()];
}
const onlyOptions = (changes) => changes?.every(({ type }) => type === 'option') ?? false;
class ChangeFinder {
    model;
    found = new Map();
    constructor(model) {
        this.model = model;
    }
    toMeet(conditions) {
        return together(conditions.map((condition) => () => this.toMake((0, kconfig_condition_1.parseCondition)(condition), true)));
    }
    toMeetDependenciesOf(name) {
        const homes = this.model.definitionsOf(name).filter(({ type }) => type);
        return (0, exports.easiestFirst)(homes.map(({ dependencies, prompt = 'y' }) => this.toMeet([...dependencies, prompt])))[0];
    }
    toEnable(name) {
        if (this.model.isOn(name))
            return [];
        if (!this.found.has(name)) {
            this.found.set(name, undefined);
            this.found.set(name, this.findWayToEnable(name));
        }
        return this.found.get(name);
    }
    waysToGive(name, value) {
        const selectors = value === 'y' ? this.model.selectorsOf(name) : [];
        const bySelect = selectors.map((selector) => [...selector.conditions, selector.name]);
        const byDefault = this.model.definitionsOf(name).flatMap(({ defaults, dependencies }) => defaults.flatMap((clause) => {
            const follows = value === 'y' && clause.value !== 'n' ? [clause.value] : undefined;
            const own = clause.value === value ? [] : follows;
            return own ? [[...dependencies, clause.condition, ...own]] : [];
        }));
        const ways = [...bySelect, ...byDefault].map((conditions) => this.toMeet(conditions));
        return (0, exports.easiestFirst)(ways.filter((way) => onlyOptions(way) && way?.length));
    }
    findWayToEnable(name) {
        const symbol = /^ZEPHYR_(\w+)_MODULE$/.exec(name)?.[1];
        if (symbol)
            return [{ type: 'module', symbol }];
        if (HARDWARE.test(name))
            return undefined;
        const definitions = this.model.definitionsOf(name);
        const compatible = /^\$\(dt_compat_enabled,(.*)\)$/.exec(definitions[0]?.defaults[0]?.value ?? '')?.[1];
        if (compatible)
            return [{ type: 'node', compatible }];
        if (!definitions.some(({ prompt }) => prompt))
            return this.waysToGive(name, 'y')[0];
        const before = this.toMeetDependenciesOf(name);
        const isOnByDefault = this.model.assignedValue(name) === 'y' ||
            (this.model.assignedValue(name) === undefined &&
                definitions.some(({ type, defaults: [first] }) => type && first?.value === 'y' && first.condition === 'y'));
        return (before &&
            (isOnByDefault && before.length > 0 ? before : [...before, { type: 'option', name, value: 'y' }]));
    }
    toDisable(name) {
        const canAssign = this.model.definitionsOf(name).some(({ prompt, choice }) => prompt && !choice);
        const isForced = this.model.activeSelectorsOf(name).some(({ isWeak }) => !isWeak);
        return canAssign && !isForced && !HARDWARE.test(name)
            ? [{ type: 'option', name, value: 'n' }]
            : undefined;
    }
    toMake(condition, wanted) {
        if ((0, kconfig_condition_1.isTrue)(condition, this.model.lookup) === wanted)
            return [];
        if (condition.op === 'not')
            return this.toMake(condition.part, !wanted);
        if (condition.op === 'compare')
            return undefined;
        if (condition.op === 'term')
            return wanted ? this.toEnable(condition.term) : this.toDisable(condition.term);
        const parts = condition.parts.map((part) => () => this.toMake(part, wanted));
        return (condition.op === 'all') === wanted
            ? together(parts)
            : (0, exports.easiestFirst)(parts.map((part) => part()))[0];
    }
}
exports.ChangeFinder = ChangeFinder;
