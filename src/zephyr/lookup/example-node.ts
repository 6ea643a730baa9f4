// Writes the smallest node that a binding accepts, as an overlay.
import type { Binding, BindingProperty } from '../../formats/zephyr/binding';
import { chosenNode, type DevicetreeNode, statusOf } from '../../formats/zephyr/devicetree';

const BUSES = ['i2c', 'spi', 'uart'];
const PLAIN_VALUES: Record<string, string> = {
  int: '<1>',
  array: '<1>',
  'uint8-array': '[01]',
  string: '"text"',
  'string-array': '"text"',
};
/** Stands where only the user knows which node is meant. */
const UNKNOWN = 'LABEL';

const indent = (lines: string[]): string[] => lines.map((line) => `\t${line}`);
const block = (head: string, lines: string[]): string[] => [`${head} {`, ...indent(lines), '};'];

function written(value: unknown, type: string): string {
  const items = [value].flat().map(String);
  if (type.startsWith('string')) return items.map((item) => `"${item}"`).join(', ');
  if (type === 'uint8-array')
    return `[${items.map((item) => Number(item).toString(16).padStart(2, '0')).join(' ')}]`;
  return `<${items.map((item) => (item.startsWith('-') ? `(${item})` : item)).join(' ')}>`;
}

class Example {
  constructor(private readonly nodes: DevicetreeNode[]) {}

  /** The label of an enabled node that passes, or the usual one if no board was named. */
  private label(passes: (node: DevicetreeNode) => boolean, usual = UNKNOWN): string {
    const fitting = this.nodes.filter((node) => node.labels.length > 0 && passes(node));
    const enabled = fitting.find((node) => statusOf(node) === 'okay');
    return this.nodes.length === 0 ? usual : (enabled?.labels[0] ?? UNKNOWN);
  }

  private provider(cells: string, count: number, usual: string): string {
    const hasCells = ({ properties }: DevicetreeNode): boolean =>
      Number(properties.get(`#${cells}-cells`)?.value.replace(/[<>]/g, '')) === count &&
      !properties.has(`${cells}-map`);
    return this.label(hasCells, usual);
  }

  /** A board's console is taken. */
  bus(kind: string): string {
    const console = chosenNode(this.nodes, 'zephyr,console');
    const named = new RegExp(`/${kind === 'uart' ? '(us?art|serial)' : kind}\\w*(@[^/]*)?$`);
    if (!BUSES.includes(kind)) return UNKNOWN;
    return this.label(
      (node) => named.test(node.path) && node !== console,
      kind === 'i2c' ? 'i2c0' : `${kind}1`,
    );
  }

  private value({ name, type, const: fixed, enum: values }: BindingProperty): string {
    const known = fixed ?? values?.[0];
    if (known !== undefined) return written(known, type);
    if (name === 'spi-max-frequency') return '<1000000>';
    const plain = PLAIN_VALUES[type];
    if (plain) return plain;
    if (/(^|-)gpios$/.test(name)) return `<&${this.provider('gpio', 2, 'gpio0')} 0 GPIO_ACTIVE_HIGH>`;
    if (name === 'pwms') return `<&${this.provider('pwm', 3, 'pwm0')} 0 PWM_MSEC(20) PWM_POLARITY_NORMAL>`;
    if (name === 'io-channels') return `<&${this.provider('io-channel', 1, 'adc')} 0>`;
    return `<&${UNKNOWN}>`;
  }

  node(name: string, { properties, onBus, child }: Binding, first: string[] = []): string[] {
    // A default may contradict the only value that is allowed.
    const isNeeded = (each: BindingProperty): boolean =>
      each.required || (each.const !== undefined && each.default !== undefined);
    const required = properties.filter((each) => isNeeded(each) && each.name !== 'compatible');
    const address = onBus === 'i2c' ? '10' : '0';
    const lines = required.map((property) => {
      if (property.name === 'interrupts') return `interrupt-parent = <&${UNKNOWN}>; interrupts = <0 0>;`;
      if (property.name === 'reg') return `reg = <0x${address}>;`;
      return property.type === 'boolean'
        ? `${property.name};`
        : `${property.name} = ${this.value(property)};`;
    });
    const needsChild =
      child?.properties.some((each) => each.required) && !hasAddress(child) && !needsCompatible(child);
    const head = required.some((property) => property.name === 'reg') ? `${name}@${address}` : name;
    return block(head, [...first, ...lines, ...(child && needsChild ? this.node('child_0', child) : [])]);
  }
}

const needsCompatible = ({ properties }: Binding): boolean =>
  properties.some(({ name, required }) => required && name === 'compatible');

const hasAddress = ({ properties }: Binding): boolean =>
  properties.some(({ name, required }) => required && /^(reg|interrupts|ranges)$/.test(name));

/** `nodes` are those of the user's board, or none. */
export function exampleNode(
  compatible: string,
  binding: Binding,
  nodes: DevicetreeNode[],
): { text?: string; remark: string } {
  if (!binding.onBus && hasAddress(binding))
    return {
      remark:
        'Such a node has an address, so it usually comes with the SoC or under its parent device. Enable it by its label: &LABEL { status = "okay"; };',
    };
  const example = new Example(nodes);
  const name = compatible
    .replace(/^.*,/, '')
    .replace(/^(?=[^a-z])/i, 'device-')
    .slice(0, 31);
  const node = example.node(name, binding, [`compatible = "${compatible}";`]);
  // An I2C or SPI controller has these from its SoC.
  const needsCells = node[0]?.includes('@') && !['i2c', 'spi'].includes(binding.onBus ?? '');
  const cells = needsCells ? ['#address-cells = <1>;', '#size-cells = <0>;'] : [];
  const body = block(binding.onBus ? `&${example.bus(binding.onBus)}` : '/', [...cells, ...node]).join('\n');
  const includes = ['gpio', 'pwm'].flatMap((kind) =>
    body.includes(` ${kind.toUpperCase()}_`) ? `#include <zephyr/dt-bindings/${kind}/${kind}.h>\n` : [],
  );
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
