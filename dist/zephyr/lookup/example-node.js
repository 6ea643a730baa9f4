"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.exampleNode = exampleNode;
const devicetree_1 = require("../../formats/zephyr/devicetree");
const BUSES = ['i2c', 'spi', 'uart'];
const PLAIN_VALUES = {
    int: '<1>',
    array: '<1>',
    'uint8-array': '[01]',
    string: '"text"',
    'string-array': '"text"',
};
const UNKNOWN = 'LABEL';
const indent = (lines) => lines.map((line) => `\t${line}`);
const block = (head, lines) => [`${head} {`, ...indent(lines), '};'];
function written(value, type) {
    const items = [value].flat().map(String);
    if (type.startsWith('string'))
        return items.map((item) => `"${item}"`).join(', ');
    if (type === 'uint8-array')
        return `[${items.map((item) => Number(item).toString(16).padStart(2, '0')).join(' ')}]`;
    return `<${items.map((item) => (item.startsWith('-') ? `(${item})` : item)).join(' ')}>`;
}
class Example {
    nodes;
    constructor(nodes) {
        this.nodes = nodes;
    }
    label(passes, usual = UNKNOWN) {
        const fitting = this.nodes.filter((node) => node.labels.length > 0 && passes(node));
        const enabled = fitting.find((node) => (0, devicetree_1.statusOf)(node) === 'okay');
        return this.nodes.length === 0 ? usual : (enabled?.labels[0] ?? UNKNOWN);
    }
    provider(cells, count, usual) {
        const hasCells = ({ properties }) => Number(properties.get(`#${cells}-cells`)?.value.replace(/[<>]/g, '')) === count &&
            !properties.has(`${cells}-map`);
        return this.label(hasCells, usual);
    }
    bus(kind) {
        const console = (0, devicetree_1.chosenNode)(this.nodes, 'zephyr,console');
        const named = new RegExp(`/${kind === 'uart' ? '(us?art|serial)' : kind}\\w*(@[^/]*)?$`);
        if (!BUSES.includes(kind))
            return UNKNOWN;
        return this.label((node) => named.test(node.path) && node !== console, kind === 'i2c' ? 'i2c0' : `${kind}1`);
    }
    value({ name, type, const: fixed, enum: values }) {
        const known = fixed ?? values?.[0];
        if (known !== undefined)
            return written(known, type);
        if (name === 'spi-max-frequency')
            return '<1000000>';
        const plain = PLAIN_VALUES[type];
        if (plain)
            return plain;
        if (/(^|-)gpios$/.test(name))
            return `<&${this.provider('gpio', 2, 'gpio0')} 0 GPIO_ACTIVE_HIGH>`;
        if (name === 'pwms')
            return `<&${this.provider('pwm', 3, 'pwm0')} 0 PWM_MSEC(20) PWM_POLARITY_NORMAL>`;
        if (name === 'io-channels')
            return `<&${this.provider('io-channel', 1, 'adc')} 0>`;
        return `<&${UNKNOWN}>`;
    }
    node(name, { properties, onBus, child }, first = []) {
        const isNeeded = (each) => each.required || (each.const !== undefined && each.default !== undefined);
        const required = properties.filter((each) => isNeeded(each) && each.name !== 'compatible');
        const address = onBus === 'i2c' ? '10' : '0';
        const lines = required.map((property) => {
            if (property.name === 'interrupts')
                return `interrupt-parent = <&${UNKNOWN}>; interrupts = <0 0>;`;
            if (property.name === 'reg')
                return `reg = <0x${address}>;`;
            return property.type === 'boolean'
                ? `${property.name};`
                : `${property.name} = ${this.value(property)};`;
        });
        const needsChild = child?.properties.some((each) => each.required) && !hasAddress(child) && !needsCompatible(child);
        const head = required.some((property) => property.name === 'reg') ? `${name}@${address}` : name;
        return block(head, [...first, ...lines, ...(child && needsChild ? this.node('child_0', child) : [])]);
    }
}
const needsCompatible = ({ properties }) => properties.some(({ name, required }) => required && name === 'compatible');
const hasAddress = ({ properties }) => properties.some(({ name, required }) => required && /^(reg|interrupts|ranges)$/.test(name));
function exampleNode(compatible, binding, nodes) {
    if (!binding.onBus && hasAddress(binding))
        return {
            remark: 'Such a node has an address, so it usually comes with the SoC or under its parent device. Enable it by its label: &LABEL { status = "okay"; };',
        };
    const example = new Example(nodes);
    const name = compatible
        .replace(/^.*,/, '')
        .replace(/^(?=[^a-z])/i, 'device-')
        .slice(0, 31);
    const node = example.node(name, binding, [`compatible = "${compatible}";`]);
    const needsCells = node[0]?.includes('@') && !['i2c', 'spi'].includes(binding.onBus ?? '');
    const cells = needsCells ? ['#address-cells = <1>;', '#size-cells = <0>;'] : [];
    const body = block(binding.onBus ? `&${example.bus(binding.onBus)}` : '/', [...cells, ...node]).join('\n');
    const includes = ['gpio', 'pwm'].flatMap((kind) => body.includes(` ${kind.toUpperCase()}_`) ? `#include <zephyr/dt-bindings/${kind}/${kind}.h>\n` : []);
    const labels = body.includes(`&${UNKNOWN}`)
        ? `${UNKNOWN} and `
        : nodes.length === 0 && body.includes('&')
            ? 'labels and '
            : '';
    return {
        text: includes.join('') + body,
        remark: `The example's ${labels}values are placeholders: put in your hardware's.`,
    };
}
