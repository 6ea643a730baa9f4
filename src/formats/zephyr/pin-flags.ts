// Spells the flags of a pin or a PWM channel as the macros of zephyr/dt-bindings/ do.

/** A name stands for a value of the bits of its mask. */
type Flag = [name: string, mask: number, value: number];

const GPIO_FLAGS: Flag[] = [
  ['GPIO_ACTIVE_HIGH', 0x1, 0x0],
  ['GPIO_ACTIVE_LOW', 0x1, 0x1],
  ['GPIO_OPEN_SOURCE', 0x6, 0x2],
  ['GPIO_OPEN_DRAIN', 0x6, 0x6],
  ['GPIO_PULL_UP', 0x10, 0x10],
  ['GPIO_PULL_DOWN', 0x20, 0x20],
];

const PWM_FLAGS: Flag[] = [
  ['PWM_POLARITY_NORMAL', 0x1, 0x0],
  ['PWM_POLARITY_INVERTED', 0x1, 0x1],
];

/** Bits that have no name here, such as a vendor's, stay a number. */
function spell(cell: number, flags: Flag[]): string {
  const set = flags.filter(([, mask, value]) => (cell & mask) === value);
  const rest = set.reduce((bits, [, , value]) => bits - value, cell);
  const parts = [...set.map(([name]) => name), ...(rest > 0 ? [`0x${rest.toString(16)}`] : [])];
  return parts.length > 1 ? `(${parts.join(' | ')})` : parts.join('');
}

/** `value` is as zephyr.dts has it. The flags are the last of a pin's two cells, and of a channel's three. */
export function withNamedFlags(property: string, value: string): string {
  const isPin = /(^|-)gpios$/.test(property);
  if (!isPin && property !== 'pwms') return value;
  return value.replace(/(&\S+)((?: 0x[\da-f]+)+)/g, (whole, controller: string, written: string) => {
    const cells = written.trim().split(' ').map(Number);
    if (cells.length !== (isPin ? 2 : 3)) return whole;
    const flags = spell(cells.pop() ?? 0, isPin ? GPIO_FLAGS : PWM_FLAGS);
    return [controller, ...cells, flags].join(' ');
  });
}
