import { call } from './client.mjs';
import { attrs, h, isAtEnd } from './dom.mjs';
import { bytes } from './words.mjs';

const KEPT_BYTES = 128 * 1024;
/** Enough for all that is kept, and an end to reading a job that prints without a pause. */
const MOST_PAGES = 16;

/** Gives a function that reads what the log has gained, and shows its end. */
export function followLog(build_id) {
  let text = '';
  let shown = { text, size: 0 };
  let offset = -KEPT_BYTES;
  return async () => {
    let page;
    let pagesRead = 0;
    do {
      page = await call('build_log', { build_id, offset });
      // What would not be kept is skipped.
      const isFarBehind = page.size - page.next_offset > KEPT_BYTES;
      text = isFarBehind ? '' : (text + page.text).slice(-KEPT_BYTES);
      offset = isFarBehind ? -KEPT_BYTES : page.next_offset;
    } while (page.more && ++pagesRead < MOST_PAGES);
    // Dropping the start of the log would move the lines under a reader who has scrolled back.
    const view = document.querySelector('pre');
    const isHeld = view !== null && !isAtEnd(view) && !text.startsWith(shown.text);
    if (!isHeld) shown = { text, size: page.size };
    return [
      h(
        'pre',
        attrs({ tabindex: 0, role: 'region', 'aria-label': 'Log' }),
        shown.text || 'Nothing is logged.',
      ),
      isHeld && h('p.quiet', 'Paused while you read. Scroll to the end to see the new lines.'),
      !isHeld &&
        shown.size > KEPT_BYTES &&
        h(
          'p.quiet',
          `This is the end of ${bytes(shown.size)}. For the rest: `,
          h('code', `bringup build_log ${build_id}`),
        ),
    ];
  };
}
