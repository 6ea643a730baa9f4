// Each way in which an option may set a symbol that has no prompt.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { parseDevicetree } from '../../../src/formats/zephyr/devicetree';
import { ChangeFinder } from '../../../src/zephyr/explain/kconfig-changes';
import { KconfigModel } from '../../../src/zephyr/explain/kconfig-model';
import { walkKconfig } from '../../../src/zephyr/reference/kconfig-walk';
import { tempFolder } from '../../support/sandbox';

const NODES = parseDevicetree('/ { pdm0: pdm { status = "disabled"; }; uart0: uart { }; };', '');
const config = (name, ...lines) => `config ${name}\n${lines.map((line) => `\t${line}\n`).join('')}`;
const option = (name, ...lines) => config(name, 'bool "x"', ...lines);
const selectedIf = (condition) => option('WAY', `depends on ${condition}`, 'select GOAL');

const CASES = {
  'a node that is there, though disabled': [selectedIf('$(dt_nodelabel_exists,pdm0)'), 'WAY=y'],
  'a node that must be enabled': [selectedIf('$(dt_nodelabel_enabled,pdm0)'), undefined],
  'a property that is not looked at': [selectedIf('!$(dt_nodelabel_bool_prop,uart0,slow)'), 'WAY=y'],
  'a menu that is hidden': [
    `${option('EXPERT')}menu "m"\n\tvisible if EXPERT\n${selectedIf('y')}endmenu\n`,
    'EXPERT=y WAY=y',
  ],
  'a number': [selectedIf('COUNT > 1') + config('COUNT', 'int "x"', 'default 1'), 'COUNT=2 WAY=y'],
  'another member of a choice': [
    `${selectedIf('!SMALL')}choice\n${option('SMALL')}${option('LARGE')}endchoice\n`,
    'LARGE=y WAY=y',
  ],
  'turning a selector off': [
    selectedIf('!TINY') + config('TINY', 'bool') + option('LEAN', 'default y', 'select TINY'),
    'LEAN=n WAY=y',
  ],
  "an option with a chip's prefix": [option('SOC_FLASH_X', 'select GOAL'), 'SOC_FLASH_X=y'],
  'a way that is first met inside a circle': [
    selectedIf('A && B') +
      config('A', 'bool', 'default y if B', 'default y if C') +
      config('B', 'bool', 'default y if A') +
      option('C'),
    'C=y WAY=y',
  ],
  'options that contradict each other': [
    selectedIf('COUNT > 1 && COUNT < 1') + config('COUNT', 'int "x"', 'default 1'),
    undefined,
  ],
};

for (const [name, [text, expected]] of Object.entries(CASES))
  test(`the options that set a symbol: ${name}`, (t) => {
    const dir = tempFolder(t, { Kconfig: config('GOAL', 'bool') + text });
    const definitions = walkKconfig([join(dir, 'Kconfig')], { zephyrBase: dir, variables: new Map() });
    const model = new KconfigModel(definitions, [], new Map(), NODES, []);
    const [way] = new ChangeFinder(model).waysToGive('GOAL', 'y');
    assert.equal(way?.map(({ name, value }) => `${name}=${value}`).join(' '), expected);
  });
