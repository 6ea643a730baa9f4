// Which panels an address shows. A view that the reader leaves is kept, so that Back finds it as it was.
import { auditPanel } from './audit.mjs';
import { attrs, empty, h, problem, update } from './dom.mjs';
import { jobPanel } from './job.mjs';
import { jobsPanel } from './jobs.mjs';
import { pipelinesPanel } from './pipelines.mjs';
import { stationsPanel } from './stations.mjs';

/** After slow work the page rests this many times as long, so that looking never keeps the server busy. */
const REST = 4;
const LONGEST_REST_MS = 30_000;
const VIEWS_KEPT = 20;

const main = document.querySelector('main');

/** Does `work` again and again until `signal` aborts, but not while the tab is hidden. */
export async function repeat(work, pauseAfter, signal) {
  while (!signal.aborted) {
    const start = performance.now();
    await work();
    await new Promise((resolve) => setTimeout(resolve, pauseAfter(performance.now() - start)));
    if (document.hidden)
      await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
}

/** `show` gives the element of a panel. */
function layOut(lab, address, show) {
  const [, page, argument] = /^#\/(jobs|older|pipelines)\/([\w-]+)$/.exec(address) ?? [];
  const offset = Number(argument) || 0;
  const back = h('a.back', attrs({ href: '#/' }), '← The whole lab');
  if (page === 'jobs') return [back, show(jobPanel(lab, argument))];
  if (page === 'pipelines') return [back, show(pipelinesPanel(lab, offset))];
  return [
    show(stationsPanel(lab)),
    h(
      'div.columns',
      show(jobsPanel(lab, offset)),
      h('div.side', show(pipelinesPanel(lab)), show(auditPanel())),
    ),
  ];
}

class View {
  #panels = [];
  #polling;
  #scrolled = [[document.scrollingElement, 0]];
  #focused = main;

  constructor(lab, address) {
    this.lab = lab;
    const parts = layOut(lab, address, (panel) => lab.tools.includes(panel.needs) && this.#add(panel));
    const nothing = empty('This server offers no stations, jobs or pipelines. See', '--toolsets');
    this.element = h('div', parts, this.#panels.length === 0 && nothing);
    this.element.addEventListener('focusin', ({ target }) => {
      this.#focused = target;
    });
  }

  enter({ takeFocus }) {
    main.replaceChildren(this.element);
    if (takeFocus) this.#focused.focus({ preventScroll: true });
    for (const [element, top] of this.#scrolled) element.scrollTop = top;
    this.#showTitle();
    this.#polling = new AbortController();
    const { signal } = this.#polling;
    for (const mounted of this.#panels) {
      const pauseAfter = (tookMs) =>
        Math.max(mounted.panel.everyMs, Math.min(tookMs * REST, LONGEST_REST_MS));
      repeat(() => this.#redraw(mounted, signal), pauseAfter, signal);
    }
  }

  leave() {
    this.#polling.abort();
    const scrollers = [document.scrollingElement, ...this.element.querySelectorAll('pre')];
    this.#scrolled = scrollers.map((element) => [element, element.scrollTop]);
  }

  #add(panel) {
    const [notice, body] = [h('div.notice'), h('div.body')];
    this.#panels.push({ panel, notice, body });
    const { name } = panel;
    return h(`section.${name.toLowerCase()}`, attrs({ 'aria-label': name }), h('h2', name), notice, body);
  }

  /** A panel that cannot be drawn again keeps what it showed, under the reason. */
  async #redraw({ panel, notice, body }, signal) {
    try {
      const content = await panel.draw();
      if (signal.aborted) return;
      update(body, h('div', content));
      notice.replaceChildren();
      this.#showTitle();
    } catch ({ message }) {
      update(notice, h('div', problem(this.lab.plain(message))));
    }
  }

  #showTitle() {
    document.title = [...this.#panels.flatMap(({ panel }) => panel.title ?? []), this.lab.name].join(' · ');
  }
}

/** By address, the least recently seen first. */
const views = new Map();
let current;

/** Shows the view at the page's address. Without a lab it shows nothing, and keeps nothing. */
export function showView(lab) {
  current?.leave();
  const isSameLab = current?.lab === lab;
  if (!isSameLab) views.clear();
  const address = location.hash || '#/';
  current = lab && (views.get(address) ?? new View(lab, address));
  if (!current) return main.replaceChildren();
  views.delete(address);
  views.set(address, current);
  if (views.size > VIEWS_KEPT) views.delete(views.keys().next().value);
  current.enter({ takeFocus: isSameLab });
}
