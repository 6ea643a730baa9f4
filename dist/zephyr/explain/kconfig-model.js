"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.KconfigModel = void 0;
const devicetree_1 = require("../../formats/zephyr/devicetree");
const kconfig_condition_1 = require("../../formats/zephyr/kconfig-condition");
function append(lists, key, item) {
    if (!lists.get(key)?.push(item))
        lists.set(key, [item]);
}
class KconfigModel {
    all;
    assignments;
    final;
    nodes;
    shields;
    definitions = new Map();
    selectors = new Map();
    members = new Map();
    workedOut = new Map();
    enabledNodes;
    constructor(all, assignments, final, nodes, shields) {
        this.all = all;
        this.assignments = assignments;
        this.final = final;
        this.nodes = nodes;
        this.shields = shields;
        this.enabledNodes = nodes.filter((node) => (0, devicetree_1.statusOf)(node) === 'okay');
        for (const definition of all) {
            const { name, file, choice, dependencies, selects, implies } = definition;
            append(this.definitions, name, definition);
            if (choice)
                append(this.members, choice, definition);
            for (const clause of [...selects, ...implies]) {
                const conditions = [...dependencies, clause.condition];
                append(this.selectors, clause.value, {
                    name,
                    conditions,
                    isWeak: implies.includes(clause),
                    file,
                    line: clause.line,
                });
            }
        }
    }
    get names() {
        return [...this.definitions.keys()].filter((name) => /^\w+$/.test(name));
    }
    definitionsOf(name) {
        return this.definitions.get(name) ?? [];
    }
    selectorsOf(name) {
        return this.selectors.get(name) ?? [];
    }
    activeSelectorsOf(name) {
        return this.selectorsOf(name).filter((selector) => this.isOn(selector.name) && selector.conditions.every(this.holds));
    }
    assignedValue(name) {
        return this.assignments.findLast((assignment) => assignment.name === name)?.value;
    }
    choiceOf(name) {
        const choice = this.definitionsOf(name).find((definition) => definition.choice)?.choice ?? '';
        return (this.members.get(choice) ?? []).map((member) => member.name);
    }
    winnerOfChoice(name) {
        return this.choiceOf(name).find(this.isOn);
    }
    isOn = (name) => this.lookup(name) === 'y';
    holds = (condition) => (0, kconfig_condition_1.isTrue)((0, kconfig_condition_1.parseCondition)(condition), this.lookup);
    lookup = (term) => {
        if (term.startsWith('$'))
            return this.call(term);
        if (this.final.size > 0)
            return this.final.get(term);
        if (!this.workedOut.has(term)) {
            this.workedOut.set(term, undefined);
            this.workedOut.set(term, this.workOut(term));
        }
        return this.workedOut.get(term);
    };
    call(term) {
        const shield = /^\$\(shields_list_contains, *(.*)\)$/.exec(term)?.[1];
        if (shield)
            return this.shields.includes(shield) ? 'y' : 'n';
        const [, question = '', about, name = ''] = /^\$\((dt_(?:has_)?(compat|nodelabel|chosen)\w*), *(.*)\)$/.exec(term) ?? [];
        if (!about || /_(int|hex|path|num)/.test(question) || name.includes('$'))
            return undefined;
        const chosen = (0, devicetree_1.namesIn)(this.nodes, '/chosen');
        const isNamed = (candidate) => `${name},`.startsWith(`${candidate},`);
        const fits = (node) => {
            if (about === 'compat')
                return (0, devicetree_1.stringsOf)(node, 'compatible').some(isNamed);
            if (about === 'chosen')
                return chosen.some(([key, target]) => isNamed(key) && (0, devicetree_1.referredNode)([node], target));
            const compatible = question.endsWith('_compat') ? name.slice(name.indexOf(',') + 1).trim() : undefined;
            return node.labels.some(isNamed) && (!compatible || (0, devicetree_1.stringsOf)(node, 'compatible').includes(compatible));
        };
        const nodes = /enabled|^dt_compat_/.test(question) ? this.enabledNodes : this.nodes;
        if (!nodes.some(fits))
            return 'n';
        return /_(enabled|exists)|^dt_has_compat/.test(question) ? 'y' : undefined;
    }
    workOut(name) {
        const selectors = this.activeSelectorsOf(name);
        if (selectors.some(({ isWeak }) => !isWeak))
            return 'y';
        const isActive = ({ dependencies }) => dependencies.every(this.holds);
        const definitions = this.definitionsOf(name);
        if (name.startsWith('<'))
            return this.choose(name, definitions.filter(isActive));
        const active = definitions.filter((each) => (each.prompt || each.defaults.length > 0) && isActive(each));
        const choice = active.find((definition) => definition.choice && definition.prompt)?.choice;
        if (choice)
            return this.lookup(choice) === name ? 'y' : 'n';
        const assigned = active.some(({ prompt }) => prompt && this.holds(prompt))
            ? this.assignedValue(name)
            : undefined;
        if (assigned !== undefined)
            return assigned;
        if (selectors.length > 0 && definitions.some(isActive))
            return 'y';
        const value = active
            .flatMap(({ defaults }) => defaults)
            .find(({ condition }) => this.holds(condition))?.value;
        if (value === undefined)
            return undefined;
        if (definitions.some(({ type }) => type === 'bool'))
            return this.holds(value) ? 'y' : 'n';
        return value.startsWith('$') ? undefined : (0, kconfig_condition_1.valueOfTerm)(value, this.lookup);
    }
    choose(choice, active) {
        const visible = (this.members.get(choice) ?? [])
            .filter(({ prompt, dependencies }) => prompt && [prompt, ...dependencies].every(this.holds))
            .map(({ name }) => name);
        const assigned = this.assignments.findLast(({ name, value }) => value === 'y' && visible.includes(name));
        const byDefault = active
            .flatMap(({ defaults }) => defaults)
            .find(({ value, condition }) => visible.includes(value) && this.holds(condition));
        return assigned?.name ?? byDefault?.value ?? visible[0];
    }
}
exports.KconfigModel = KconfigModel;
