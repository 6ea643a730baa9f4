// Twister's hardware map, whose entries become stations.
import { configSection } from '../../../system/config';
import { isFile } from '../../../system/files';
import type { Project } from '../../../system/project';
import { readYamlFile, type Setting } from '../../../system/yaml-file';
import type { OfferedStation } from '../driver';
import { westSettings } from '../run-command';
import type { UsbSettings } from './unit';

/** What `--generate-hardware-map` writes where it cannot tell. */
const known = (setting: Setting): string | undefined =>
  setting.optional && setting.text() !== 'unknown' ? setting.text() : undefined;

function readEntry(entry: Setting, project: Project): OfferedStation<UsbSettings> {
  const platform = entry.get('platform');
  const serial = known(entry.get('probe_id')) ?? entry.get('id').text();
  return {
    name: `usb-${serial}`.slice(0, 48),
    description: entry.get('product').text(''),
    source: 'usb',
    settings: {
      serial,
      board: known(platform.kind === 'list' ? (platform.items()[0] ?? platform) : platform)?.split(' ')[0],
      runner: known(entry.get('runner')),
      runnerArgs: entry.get('runner_params').texts(),
      port: known(entry.get('serial')),
      baud: (entry.get('serial_baud').optional ?? entry.get('baud').optional)?.number({
        min: 1,
        integer: true,
      }),
      flashesFirst: entry.get('flash_before').flag(false),
      west: westSettings(project),
    },
  };
}

export function mappedStations(project: Project): OfferedStation<UsbSettings>[] {
  const setting = configSection(project, 'hardware_map').optional;
  if (!setting) return [];
  if (!isFile(setting.path())) setting.refuse(`names ${setting.path()}, which is no file. Correct it`);
  return readYamlFile(setting.path(), 'CONFIG_INVALID')
    .items()
    .filter((entry) => entry.get('connected').flag(true))
    .map((entry) => readEntry(entry, project));
}
