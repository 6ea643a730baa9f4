// Queueing for a place, holding it and giving it back.
import { hostname, userInfo } from 'node:os';
import { suggest } from '../../../formats/text/nearest';
import { clip } from '../../../formats/text/text';
import { Failure } from '../../../system/failure';
import { randomWord } from '../../../system/process-identity';
import type { HoldEvents, PoolPlace } from '../../parts/pool';
import { describeEndpoint } from '../dial';
import { Coordinator, STATUS, titleOf } from './coordinator';
import type { PlaceHold, PlaceRequest } from './hold';
import { type Place, reservationOf, reservationRequest } from './messages';
import { LabView } from './view';

/** A reservation lapses when it is not polled for 60 s. */
const POLL_MS = 2000;
const LISTING_S = 5;

const describeTags = (tags: PlaceRequest['tags']): string =>
  Object.entries(tags)
    .map(([key, value]) => `${key}=${value}`)
    .join(' ');

/** The coordinator would let a wish that fits nothing wait for ever. */
function fitting({ coordinator, place: name, tags }: PlaceRequest, places: Place[]): Place[] {
  const fits = (place: Place): boolean =>
    name === undefined
      ? Object.entries(tags).every(([key, value]) => ({ name: place.name, ...place.tags })[key] === value)
      : [place.name, ...place.aliases].includes(name);
  if (places.some(fits)) return places.filter(fits);
  const names = places.map((place) => place.name);
  const known = [...new Set(places.map((place) => describeTags(place.tags)))].filter(Boolean).join('; ');
  const problem =
    name === undefined
      ? `with the tags ${describeTags(tags)}. Its places have: ${clip(known, 400) || 'no tags'}.`
      : `"${name}". ${suggest(name, names)}`;
  throw new Failure('UNKNOWN_STATION', `${titleOf(coordinator)} has no place ${problem}`);
}

function allTaken(places: Place[]): Failure {
  const lines = places.map(({ name, holder }) => `${name} is ${holder ? `held by ${holder}` : 'reserved'}`);
  return new Failure('STATION_LOCKED', `No fitting place is free: ${clip(lines.join(', '), 400)}.`, {
    locked_by: places.find(({ holder }) => holder)?.holder,
  });
}

function checkHolder({ place: name, holder }: PlaceHold, place: Place | undefined): Place {
  if (place?.holder === holder) return place;
  const successor = place?.holder ? `, and ${place.holder} has it now` : '';
  throw new Failure('STATION_LOCKED', `Place ${name} was taken away in labgrid${successor}. Try again.`);
}

/** Gives the place that the coordinator has set aside, or nothing after the signal. */
async function awaitAllocation(
  coordinator: Coordinator,
  view: LabView,
  { token, wish, onQueued }: { token: string; wish: PlaceRequest; onQueued(refusal: Failure): void },
  signal: AbortSignal,
): Promise<Place | undefined> {
  for (;;) {
    await view.sync();
    const places = [...view.places.values()];
    const allocated = places.find(({ reservation }) => reservation === token);
    // Even after the signal: the next in line gets a released place at once, and a refused one only 15 s later.
    if (allocated || signal.aborted) return allocated;
    onQueued(allTaken(fitting(wish, places)));
    await view.change(POLL_MS, signal);
    if (reservationOf(await coordinator.call('PollReservation', { 1: token })).hasLapsed)
      throw new Failure('STATION_ERROR', `${coordinator.title} let the reservation lapse. Try again.`);
  }
}

export function hold(wish: PlaceRequest, events: HoldEvents<PlaceHold>, signal: AbortSignal): Promise<void> {
  const host = process.env.LG_HOSTNAME ?? hostname();
  const user = `${process.env.LG_USERNAME ?? userInfo().username}.bringup-${randomWord()}`;
  return Coordinator.use(wish.coordinator, async (coordinator) => {
    const holder = `${host}/${user}`;
    const view = new LabView(coordinator, holder);
    await view.sync();
    const [first] = fitting(wish, [...view.places.values()]);
    const filter = wish.place !== undefined && first ? { name: first.name } : wish.tags;
    const { token } = reservationOf(await coordinator.call('CreateReservation', reservationRequest(filter)));
    const held: PlaceHold = { coordinator: wish.coordinator, holder, token, resources: [] };
    events.save(held);
    const place = (await awaitAllocation(coordinator, view, { ...events, token, wish }, signal))?.name;
    if (place === undefined) return;

    const address = describeEndpoint(wish.coordinator);
    held.place = place;
    held.env = { LG_COORDINATOR: address, LG_PLACE: place, LG_HOSTNAME: host, LG_USERNAME: user };
    events.save(held);
    await coordinator.call('AcquirePlace', { 1: place });
    await view.sync();
    const noteResources = (): void => {
      const paths = checkHolder(held, view.places.get(place)).resources;
      const all = [...view.resources.values()];
      const resources = paths.flatMap((path) => all.filter((resource) => resource.path === path));
      if (JSON.stringify(resources) !== JSON.stringify(held.resources))
        events.save(Object.assign(held, { resources }));
    };
    noteResources();
    events.onHeld();
    while (!signal.aborted) await view.change(POLL_MS, signal).then(noteResources);
  });
}

export const confirm = (held: PlaceHold): Promise<void> =>
  Coordinator.use(held.coordinator, async (coordinator) => {
    const place = (await coordinator.places()).find(({ name }) => name === held.place);
    checkHolder(held, place);
  });

export const giveBack = ({ coordinator: endpoint, token, place, holder }: PlaceHold): Promise<void> =>
  Coordinator.use(endpoint, async (coordinator) => {
    // In the other order, the next in line would wait for the coordinator's next round, up to 15 s.
    await coordinator.call('CancelReservation', { 1: token }, { tolerated: STATUS.failedPrecondition });
    if (place !== undefined)
      await coordinator.call('ReleasePlace', { 1: place, 2: holder }, { tolerated: STATUS.invalidArgument });
  });

/** The stations of one listing share a question. */
const asked = new Map<string, Promise<Place[]>>();

export async function places(wish: PlaceRequest): Promise<PoolPlace[]> {
  const address = describeEndpoint(wish.coordinator);
  const answer =
    asked.get(address) ??
    Coordinator.use(wish.coordinator, (coordinator) => coordinator.places(LISTING_S)).finally(() =>
      asked.delete(address),
    );
  asked.set(address, answer);
  return fitting(wish, await answer).map(({ name, holder }) => ({ name, holder: holder || null }));
}
