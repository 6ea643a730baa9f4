"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.localsOfCrash = exports.ValueReader = void 0;
exports.explain = explain;
const expression_1 = require("../../../formats/gdb/expression");
const mi_1 = require("../../../formats/gdb/mi");
const value_1 = require("../../../formats/json/value");
const text_1 = require("../../../formats/text/text");
const budget_1 = require("../../../tool/budget");
const expression_2 = require("./expression");
const process_1 = require("./process");
const variables_1 = require("./variables");
const MAX_ELEMENTS = 256;
const MAX_LOCALS = 40;
const MAX_NOTES = 8;
const TEXT = /^(?:(?:const|volatile) )*char \[\d+\]$/;
const LEFT_OUT = '…';
const asOperand = (expression) => /^(?:[\w.[\]]|->|::)+$/.test(expression) ? expression : `(${expression})`;
class ValueReader {
    gdb;
    remarks = {};
    bytesLeft = 0;
    isUnreadable = false;
    constructor(gdb) {
        this.gdb = gdb;
    }
    async values(expressions, bytesEach) {
        const found = [];
        for (const expression of expressions) {
            try {
                await (0, expression_2.checkExpression)(this.gdb, expression);
                found.push([expression, await this.value(expression, bytesEach)]);
            }
            catch (error) {
                if (!(error instanceof process_1.GdbRefusal))
                    throw error;
                this.remarks.errors = { ...this.remarks.errors, [(0, text_1.clip)(expression, 200)]: explain(error.said) };
            }
        }
        return Object.fromEntries(found);
    }
    async locals(bytes) {
        const { variables } = await this.gdb.send('-stack-list-variables --no-values');
        const all = new Set((0, mi_1.tuplesOf)(variables).map(({ name }) => (0, mi_1.miText)(name)));
        const names = [...all].filter((name) => /^(?!__func__|__PRETTY_)\w+$/.test(name)).slice(0, MAX_LOCALS);
        const locals = {};
        for (const [index, name] of names.entries()) {
            const share = (bytes - (0, value_1.jsonBytes)(locals)) / Math.min(2, names.length - index);
            locals[name] = await this.value(name, share).catch((error) => {
                if (error instanceof process_1.GdbRefusal)
                    return null;
                throw error;
            });
        }
        return locals;
    }
    async value(expression, bytes) {
        const { gdb } = this;
        [this.bytesLeft, this.isUnreadable] = [bytes, false];
        const value = await (0, variables_1.withVariable)(gdb, expression, (variable) => this.read(variable, asOperand(expression))).catch((error) => (0, expression_2.printed)(gdb, expression).then(() => Promise.reject(error)));
        if (this.isUnreadable)
            await (0, expression_2.printed)(gdb, expression);
        return value;
    }
    async read(variable, path) {
        if (variable.shape === 'scalar')
            return this.scalar(variable);
        if (this.bytesLeft <= 0)
            return this.cut(path);
        if (variable.shape === 'array')
            return TEXT.test(variable.type) ? this.text(variable, path) : this.array(variable, path);
        const members = [];
        for (const member of await (0, variables_1.membersOf)(this.gdb, variable)) {
            this.bytesLeft -= member.name.length + 4;
            members.push([
                member.name,
                await this.read(member, member.name === member.type ? path : `${path}.${member.name}`),
            ]);
        }
        return Object.fromEntries(members);
    }
    scalar(variable) {
        const { value, pointsTo } = (0, expression_1.parseScalar)(variable.printed);
        this.isUnreadable ||= variable.printed === '';
        this.bytesLeft -= (0, value_1.jsonBytes)(value) + 1;
        if (pointsTo && Object.keys(this.remarks.points_to ?? {}).length < MAX_NOTES)
            this.remarks.points_to = { ...this.remarks.points_to, [String(value)]: (0, text_1.clip)(pointsTo, 90) };
        return value;
    }
    array(array, path) {
        return this.withElements(array, path, this.bytesLeft / 2, async (first) => {
            const elements = [];
            for (const element of first) {
                if (this.bytesLeft <= 0)
                    break;
                elements.push(await this.read(element, `${path}[${elements.length}]`));
            }
            this.cutAfter(elements.length, array, path);
            return elements;
        });
    }
    withElements(array, path, wanted, work) {
        const count = Math.min(MAX_ELEMENTS, Math.ceil(wanted));
        const from = async (whole) => work(await (0, variables_1.childrenOf)(this.gdb, whole, count));
        return array.count > MAX_ELEMENTS ? (0, variables_1.withVariable)(this.gdb, `${path}[0]@${count}`, from) : from(array);
    }
    async text(array, path) {
        const characters = await this.withElements(array, path, this.bytesLeft, async (first) => first);
        const codes = characters.map((character) => (0, expression_1.parseScalar)(character.printed).value);
        this.isUnreadable ||= characters[0]?.printed === '';
        if (codes[0] === null)
            return null;
        const end = codes.indexOf(0);
        if (end < 0)
            this.cutAfter(codes.length, array, path);
        const text = (0, text_1.decodeText)(Uint8Array.from(codes.slice(0, end < 0 ? undefined : end), Number));
        this.bytesLeft -= (0, value_1.jsonBytes)(text);
        return text;
    }
    cutAfter(shown, { count }, path) {
        if (shown >= count)
            return;
        const [, whole = path, from = 0] = /^\(([^@]*)\[(\d+)\]@\d+\)$/.exec(path) ?? [];
        this.cut(`${whole}[${Number(from) + shown}]@${count - shown}`);
    }
    cut(rest) {
        this.remarks.more = [...(this.remarks.more ?? []), rest].slice(-MAX_NOTES);
        return LEFT_OUT;
    }
}
exports.ValueReader = ValueReader;
function explain(said) {
    if (said.includes('may-call-functions'))
        return "An expression cannot call the target's functions.";
    const advice = /^No symbol ".*" in current context/.test(said)
        ? ' For a local, choose its thread and frame, or stop there with station_run_to.'
        : '';
    return (0, text_1.clip)(said, 200) + advice;
}
const localsOfCrash = (gdb) => new ValueReader(gdb).locals((0, budget_1.bytesOfShare)(0.05));
exports.localsOfCrash = localsOfCrash;
