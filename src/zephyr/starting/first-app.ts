// The files of a new app. It blinks the LED and counts presses of the button, as far as the board has them.

export interface BoardFeatures {
  hasLed: boolean;
  hasButton: boolean;
}

const lines = (...items: (string | false)[]): string =>
  `${items.filter((item) => item !== false).join('\n')}\n`;

const LED = 'static const struct gpio_dt_spec led = GPIO_DT_SPEC_GET(DT_ALIAS(led0), gpios);';
const BUTTON = 'static const struct gpio_dt_spec button = GPIO_DT_SPEC_GET(DT_ALIAS(sw0), gpios);';

const ON_TICK = `static void on_tick(struct k_timer *timer)
{
\tgpio_pin_toggle_dt(&led);
}

static K_TIMER_DEFINE(blink_timer, on_tick, NULL);
`;

const COUNT_PRESSES = `\tbool was_down = false;
\tint presses = 0;

\twhile (true) {
\t\tbool is_down = gpio_pin_get_dt(&button) > 0;

\t\tif (is_down && !was_down) {
\t\t\tprintk("press %d\\n", ++presses);
\t\t}
\t\twas_down = is_down;
\t\tk_msleep(20);
\t}`;

const COUNT_SECONDS = `\tfor (int seconds = 1;; seconds++) {
\t\tk_sleep(K_SECONDS(1));
\t\tprintk("up %d s\\n", seconds);
\t}`;

function mainSource(name: string, { hasLed, hasButton }: BoardFeatures): string {
  const hasPins = hasLed || hasButton;
  return lines(
    hasPins && '#include <zephyr/drivers/gpio.h>',
    '#include <zephyr/kernel.h>\n',
    hasLed && LED,
    hasButton && BUTTON,
    hasPins && '',
    hasLed && ON_TICK,
    'int main(void)\n{',
    hasLed && '\tgpio_pin_configure_dt(&led, GPIO_OUTPUT_INACTIVE);',
    hasButton && '\tgpio_pin_configure_dt(&button, GPIO_INPUT);',
    hasLed && '\tk_timer_start(&blink_timer, K_MSEC(500), K_MSEC(500));',
    `\tprintk("${name} is ready\\n");\n`,
    hasButton ? COUNT_PRESSES : COUNT_SECONDS,
    '\treturn 0;\n}',
  );
}

/** By path in the app. `name` holds nothing that C, CMake or YAML would read as more than text. */
export const firstAppFiles = (name: string, parts: BoardFeatures): Record<string, string> => ({
  'CMakeLists.txt': lines(
    'cmake_minimum_required(VERSION 3.20.0)',
    'find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})',
    `project(${name})\n`,
    'target_sources(app PRIVATE src/main.c)',
  ),
  'prj.conf': lines(parts.hasLed || parts.hasButton ? 'CONFIG_GPIO=y' : '# Kconfig options go here.'),
  'src/main.c': mainSource(name, parts),
});

export const firstAppSteps = (name: string, { hasLed, hasButton }: BoardFeatures): string[] => [
  `expect: ${name} is ready`,
  ...(hasLed ? ['pulses: led0\n    period: [990ms, 1010ms]'] : []),
  ...(hasButton ? ['press: sw0', 'expect: press 1'] : ['match: up \\d+ s']),
];
