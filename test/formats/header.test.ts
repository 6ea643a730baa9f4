import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseHeader } from '../../src/formats/zephyr/header';
import { withNamedFlags } from '../../src/formats/zephyr/pin-flags';
import { rounds, seeded } from '../support/fuzz';

const HEADER = `
/** @defgroup g Group @{ */
#define PLAIN 1 /**< After. */
/** Call. */
#define CALL(a, b) \\
\tdo { a; } while (b)
#define OLD(a) __DEPRECATED_MACRO CALL(a, 0)
/** Callback. */
typedef void (*callback_t)(int code);
/** Record. */
struct record {
\t/** A member. */
\t__deprecated int member;
\tenum { INNER } kind;
} __packed;
typedef struct { int ticks; } timeout_t;
enum mode {
\t/** First. */
\tMODE_A = BIT(0),
\tMODE_B, /**< Second. */
};
TOOLCHAIN_DISABLE_WARNING(SHADOW)
/** Print. */
__printf_like(1, 2) struct record *print(const char *format, ...);
#if defined(CONFIG_FAST)
static inline int both(void) {
#else
static inline int both(int unused) {
#endif
\treturn '}';
}
/** @cond INTERNAL_HIDDEN */
extern int hidden[4];
/** @endcond */
__deprecated int last(void);
`;

test('a header gives each name with its own comment', () => {
  for (const text of [HEADER, HEADER.replaceAll('\n', '\r\n')]) {
    const found = parseHeader(text);
    assert.deepEqual(
      found.map(({ name, comment = '' }) => `${name} ${comment.replace(/[^a-z]/gi, '')}`.trim()),
      [
        ...[
          'PLAIN After',
          'CALL Call',
          'OLD',
          'callback_t Callback',
          'record Record',
          'INNER',
          'timeout_t',
          'mode',
        ],
        ...['MODE_A First', 'MODE_B Second', 'print Print', 'both', 'hidden', 'last'],
      ],
    );
    const namesThat = (key) => found.filter((each) => each[key]).map(({ name }) => name);
    assert.deepEqual([namesThat('isDeprecated'), namesThat('isInternal')], [['OLD', 'last'], ['hidden']]);
  }
});

test('any piece of a header is read without an exception', () => {
  const random = seeded(1);
  for (let round = 0; round < rounds(200); round++) {
    const piece = () => HEADER.slice(random.below(HEADER.length), random.below(HEADER.length));
    assert.ok(parseHeader(piece() + piece() + piece()).every(({ name }) => /^\w+$/.test(name)));
  }
});

test('flags are named where the cells have them, and unknown bits are kept', () => {
  for (const [property, value, named] of [
    ['gpios', '< &gpio0 0xb 0x11 >', '< &gpio0 11 (GPIO_ACTIVE_LOW | GPIO_PULL_UP) >'],
    [
      'cs-gpios',
      '< &a 0x1 0x0 >, < &b 0x2 0x106 >',
      '< &a 1 GPIO_ACTIVE_HIGH >, < &b 2 (GPIO_ACTIVE_HIGH | GPIO_OPEN_DRAIN | 0x100) >',
    ],
    [
      'pwms',
      '< &pwm0 0x0 0x3e8 0x1 &pwm1 0x1 0x3e8 >',
      '< &pwm0 0 1000 PWM_POLARITY_INVERTED &pwm1 0x1 0x3e8 >',
    ],
    ['clocks', '< &rcc 0x1 0x1 >', '< &rcc 0x1 0x1 >'],
  ])
    assert.equal(withNamedFlags(property, value), named);
});
