import assert from 'node:assert/strict';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { boardInImage, summaryOf } from '../../src/formats/simulation/board';
import { fragmentFor, headerFor, kconfigFor } from '../../src/formats/simulation/build-files';
import { deriveBoard } from '../../src/formats/simulation/derive';
import { usesOfChipOptions } from '../../src/zephyr/explain/simulated';
import { filesUnder } from '../../src/zephyr/folders/app-files';
import { tempFolder } from '../support/sandbox';
import { boardOf, NRF, numberOf, recorded, STM32 } from './support';

const partOf = (board, name) => board.parts[numberOf(board, name) - 1];

test("the kind of a node's binding chooses its stand-in, on either vendor's board", () => {
  const expected = {
    [NRF]: {
      gpio1: 'gpio',
      uart1: 'uart',
      i2c0: 'i2c',
      spi3: 'spi',
      pwm0: 'pwm',
      adc: 'adc',
      accel: 'sensor',
      temp: 'sensor',
      oled: 'display',
      eeprom: 'eeprom',
      calendar: 'rtc',
      timer2: 'counter',
      rng: 'entropy',
      wdt0: 'watchdog',
      flash_controller: 'flash',
      mx25r64: 'flash',
      bt_hci_controller: 'bluetooth',
    },
    [STM32]: {
      gpioc: 'gpio',
      usart1: 'uart',
      i2c1: 'i2c',
      pwm2: 'pwm',
      adc1: 'adc',
      bme280: 'sensor',
      iwdg: 'watchdog',
      flash: 'flash',
    },
  };
  for (const [name, kinds] of Object.entries(expected)) {
    const board = boardOf(name);
    assert.deepEqual(
      Object.fromEntries(Object.keys(kinds).map((label) => [label, partOf(board, label)?.kind])),
      kinds,
    );
  }
});

test('memories have their real sizes, and a pin behind a connector is the real pin', () => {
  const geometry = ({ size, pageSize, writeSize }) => [size, pageSize, writeSize];
  assert.deepEqual(geometry(partOf(boardOf(NRF), 'flash_controller')), [2 ** 20, 4096, 4]);
  assert.deepEqual(geometry(partOf(boardOf(NRF), 'mx25r64')), [2 ** 23, 4096, 1]);
  assert.deepEqual(geometry(partOf(boardOf(STM32), 'flash')), [2 ** 20, 2048, 8]);
  const sense = partOf(boardOf(NRF), 'gpio1').lines.find(({ names }) => names.includes('sense'));
  assert.equal(sense.number, 3);
});

test('the summary names the inputs and outputs, what has no stand-in, and what was assumed', () => {
  const { inputs, outputs, left_out } = summaryOf(boardOf(NRF));
  for (const name of ['sw0', 'accel.accel_x', 'accel.answers', 'adc.CHANNEL', 'gadget.0xREGISTER'])
    assert.ok(inputs.includes(name), name);
  for (const name of ['led0', 'pwm_led0.duty', 'bluetooth.advertising'])
    assert.ok(outputs.includes(name), name);
  assert.ok(!inputs.includes('led0') && !outputs.includes('sw0') && !inputs.includes('accel.humidity'));
  const reasonFor = (wanted) => left_out.find(({ name }) => name === wanted)?.reason;
  assert.equal(reasonFor('usbd'), 'No stand-in for usb devices.');
  assert.match(reasonFor('adc'), /600 mV/);
});

test("a vendor's driver is turned off; generic drivers and a sensor's options stay", () => {
  const kconfig = kconfigFor(deriveBoard(recorded(NRF)), '/app/Kconfig');
  const isOff = (symbol) => kconfig.includes(`config DT_HAS_${symbol}_ENABLED\n\tdef_bool n`);
  assert.deepEqual(['NORDIC_NRF_GPIO', 'NORDIC_NRF_USBD', 'ATMEL_AT24'].map(isOff), [true, true, true]);
  assert.deepEqual(['GPIO_KEYS', 'PWM_LEDS', 'FIXED_PARTITIONS', 'ST_LIS2DH'].filter(isOff), []);
  assert.ok(kconfig.endsWith('source "/app/Kconfig"\n'));
});

test("a sensor with the user's own binding keeps the user's driver, on a map of registers", () => {
  const real = recorded(STM32);
  real.nodes.find(({ names }) => names?.includes('bme280')).binding.isZephyrs = false;
  const { board, withoutDriver } = deriveBoard(real);
  assert.equal(numberOf(board, 'bme280'), 0);
  assert.ok(!withoutDriver.includes('bosch,bme280'));
  assert.ok(summaryOf(board).inputs.includes('bme280.0xREGISTER'));
});

test("only the options of a board's defconfig that are not about its chip are kept", () => {
  const fragment = fragmentFor([
    'CONFIG_ARM_MPU=y\nCONFIG_GPIO=y\nCONFIG_PINCTRL=y\nCONFIG_UART_CONSOLE=y\n',
  ]);
  assert.deepEqual(fragment.match(/^CONFIG_\w+=y/gm), ['CONFIG_GPIO=y', 'CONFIG_UART_CONSOLE=y']);
});

test('the header lists each node, and holds the board as an image gives it back', () => {
  const board = boardOf(STM32);
  const header = headerFor(board);
  assert.ok(header.includes(`fn(DT_N_S_soc_S_serial_40004400, ${numberOf(board, 'usart2')}, 115200U)`));
  const description = JSON.parse(/SIM_DESCRIPTION (.*)/.exec(header)[1]);
  assert.deepEqual(
    boardInImage(Buffer.from(`\x7fELF bringup simulated board:${description}\0more`)),
    JSON.parse(JSON.stringify(board)),
  );
  assert.equal(boardInImage(Buffer.from('\x7fELF')), undefined);
});

test('code that tests for the chip draws a warning at its line', (t) => {
  const dir = tempFolder(t, {
    'main.c': '#if CONFIG_SOCKS || CONFIG_ARMED\n#elif defined(CONFIG_SOC_NRF52840)\n',
    'prj.conf': 'CONFIG_SOC_X=y',
  });
  const uses = usesOfChipOptions(['main.c', 'prj.conf'].map((name) => join(dir, name)));
  assert.deepEqual(
    uses.map(({ line, message }) => [line, message.split(' ')[0]]),
    [[2, 'CONFIG_SOC_NRF52840']],
  );
});

test('a NOR chip is a flash also where its binding lies among the controllers', () => {
  const real = recorded(NRF);
  real.nodes.find(({ names }) => names?.includes('mx25r64')).binding.folder = 'flash_controller';
  assert.equal(partOf(deriveBoard(real).board, 'mx25r64').size, 2 ** 23);
});

test('a scenario is no file of the build, so editing one configures nothing', (t) => {
  const dir = tempFolder(t, {
    'scenarios/a.yaml': '',
    'scenarios/a.conf': '',
    'dts/bindings/scenarios/b.yaml': '',
  });
  assert.deepEqual(
    filesUnder(dir)
      .map((file) => basename(file))
      .sort(),
    ['a.conf', 'b.yaml'],
  );
});
