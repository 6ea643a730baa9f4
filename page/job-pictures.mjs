// What a run saw beside its console: the pins over time, and the display.
import { runFile } from './client.mjs';
import { attrs, h, part, problem } from './dom.mjs';
import { duration } from './words.mjs';

/** A track is drawn in these units, and stretched to the page's width. */
const [WIDTH, TOP, BOTTOM] = [1000, 2, 22];

const track = (name, ...paths) => [
  h('span.mono', name),
  h(
    'svg',
    attrs({
      viewBox: `0 0 ${WIDTH} ${TOP + BOTTOM}`,
      preserveAspectRatio: 'none',
      role: 'img',
      'aria-label': name,
    }),
    paths,
  ),
];

/** `changes` are pairs of a time and a value. An open pin is drawn half way up. */
function signalTrack(name, changes, xOf) {
  const numbers = changes
    .map(([, value]) => value)
    .filter((value) => value !== 'open')
    .map(Number);
  const [low, high] = [Math.min(0, ...numbers), Math.max(1, ...numbers)];
  const yOf = (value) => BOTTOM - (BOTTOM - TOP) * (value === 'open' ? 0.5 : (value - low) / (high - low));
  const moves = changes.map(
    ([us, value], index) => `${index === 0 ? `M${xOf(us)} ` : `H${xOf(us)}V`}${yOf(value)}`,
  );
  const label = low === 0 && high === 1 ? name : `${name} (${low} to ${high})`;
  return track(label, moves.length > 0 && h('path', attrs({ d: `${moves.join('')}H${WIDTH}` })));
}

/** Each of `marks` is a time, the words that show on pointing at it, and a tone. */
function markTrack(name, marks, xOf) {
  const tick = ([us, words, tone]) =>
    h(
      'path.tick',
      attrs({ d: `M${xOf(us)} ${TOP}V${BOTTOM}`, 'data-tone': tone }),
      h('title', `${duration(us / 1000)}: ${words}`),
    );
  return marks.length > 0 && track(name, marks.map(tick));
}

function pinsPart({ end_us, signals, console: lines = [] }, steps) {
  const xOf = (us) => Number(((WIDTH * Math.min(us, end_us)) / (end_us || 1)).toFixed(2));
  const ended = steps.filter(({ at_s }) => at_s >= 0);
  return part(
    'Pins',
    h(
      'div.tracks',
      Object.entries(signals).map(([name, changes]) => signalTrack(name, changes, xOf)),
      markTrack(
        'console',
        lines.map(([us, line]) => [us, line, 'plain']),
        xOf,
      ),
      markTrack(
        'steps',
        ended.map(({ at_s, step, state }) => [at_s * 1e6, step, state === 'met' ? 'good' : 'bad']),
        xOf,
      ),
      h(
        'div.axis.quiet',
        [0, 0.25, 0.5, 0.75, 1].map((share) => h('span', duration((share * end_us) / 1000))),
      ),
    ),
  );
}

/** Gives a function that draws a job's pictures. Their files are written once, so each is read once. */
export function followPictures(build_id) {
  const files = new Map();
  async function read(path) {
    if (!files.has(path)) files.set(path, await runFile(build_id, path));
    return files.get(path);
  }
  async function draw({ vcd, screenshots = [], steps = [] }) {
    const pins =
      vcd &&
      JSON.parse(
        new TextDecoder().decode(
          Uint8Array.from(atob(await read('pins.json')), (char) => char.charCodeAt(0)),
        ),
      );
    const pictures = [];
    // One at a time, since a caller may have only a few reads in flight.
    for (const path of screenshots) {
      const src = `data:image/png;base64,${await read(path)}`;
      pictures.push(h('img', attrs({ src, alt: `Screenshot ${pictures.length + 1}` })));
    }
    return [
      pins && pinsPart(pins, steps),
      pictures.length > 0 && part('Display', h('div.screenshots', pictures)),
    ];
  }
  return (job) => draw(job).catch(({ message }) => problem(message));
}
