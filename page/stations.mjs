import { call, now } from './client.mjs';
import { attrs, badge, empty, h, jobLink, problem } from './dom.mjs';
import { duration, joined } from './words.mjs';

/** The sources that are worth a word. */
const SOURCES = { usb: 'USB', labgrid: 'labgrid' };

export async function allStations() {
  const stations = [];
  const problems = new Set();
  for (let args = {}; args; ) {
    const page = await call('list_stations', args);
    stations.push(...page.stations);
    for (const text of page.problems ?? []) problems.add(text);
    args = page.next_offset && { offset: page.next_offset };
  }
  return { stations, problems: [...problems] };
}

/** Each call renews a lease, so its time runs out only while the holder does nothing. */
function leaseEnd({ held_by, expires_at }) {
  if (held_by) return held_by === 'run' ? 'until the run ends' : 'renews while in use';
  const secondsLeft = Math.ceil((Date.parse(expires_at) - now()) / 1000);
  return `${duration(secondsLeft * 1000)} left if idle`;
}

/** A run leases its station as `run-JOB`. */
function holder(station) {
  const { locked_by, caller, expires_at } = station;
  const run = /^run-(\w{8,9}-\w{4})$/.exec(locked_by)?.[1];
  return [
    h('p', caller && [h('strong', caller), ' · '], run ? jobLink(run, 'firmware run') : locked_by),
    expires_at && h('p.quiet', leaseEnd(station)),
  ];
}

function stationCard(station) {
  const { name, description, board, driver, source, locked_by, waiting, places } = station;
  // Only its coordinator knows whether a shared lab has a free place.
  const [tone, state] = locked_by
    ? ['warn', 'in use']
    : source === 'labgrid' && !places
      ? ['plain', 'unknown']
      : ['good', 'free'];
  return h(
    'li.station.card',
    attrs({ 'data-key': name, 'data-tone': tone }),
    h('div.line', h('h3', name), waiting > 0 && badge('plain', `${waiting} waiting`), badge(tone, state)),
    h('p.mono.quiet', joined(board, driver, source !== driver && SOURCES[source])),
    locked_by ? holder(station) : h('p.quiet', description),
  );
}

export const stationsPanel = ({ plain }) => ({
  name: 'Stations',
  needs: 'list_stations',
  everyMs: 2000,
  async draw() {
    const { stations, problems } = await allStations();
    return [
      problems.map(plain).map(problem),
      stations.length > 0
        ? h('ul', stations.map(stationCard))
        : empty('No station is set up. Add one to bringup.yaml, under', 'stations:'),
    ];
  },
});
