const SVG = 'http://www.w3.org/2000/svg';
const SVG_TAGS = ['svg', 'path', 'title'];

/** No value from the server's JSON is a Map, so none can pass for attributes. */
export const attrs = (values) => new Map(Object.entries(values).filter(([, value]) => value !== undefined));

/**
 * Makes an element, as in `h('a.back', attrs({ href }), text)`. A string always becomes a text node, so
 * nothing from firmware or users is read as markup. A child that is false, null or undefined is left out.
 */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split('.');
  const element = SVG_TAGS.includes(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  element.classList.add(...classes);
  for (const item of content.flat(Infinity)) {
    if (item instanceof Map) for (const [name, value] of item) element.setAttribute(name, value);
    else if (item !== false) element.append(item ?? '');
  }
  element.normalize();
  return element;
}

const isSameThing = (old, next) => old.nodeName === next.nodeName && old.dataset?.key === next.dataset?.key;

export const isAtEnd = ({ scrollTop, clientHeight, scrollHeight }) =>
  scrollTop + clientHeight >= scrollHeight - 4;

function patch(old, next) {
  if (old instanceof Text) {
    // Appending keeps a selection in a growing log.
    if (next.data.startsWith(old.data)) old.appendData(next.data.slice(old.length));
    else old.data = next.data;
    return;
  }
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const wasAtEnd = old.matches('pre') && isAtEnd(old);
  update(old, next);
  if (wasAtEnd) old.scrollTop = old.scrollHeight;
}

/** Gives `parent` the children of `model`. Those that stay are kept, and with them focus and scrolling. */
export function update(parent, model) {
  let cursor = parent.firstChild;
  for (const next of [...model.childNodes]) {
    let old = cursor;
    while (old && !isSameThing(old, next)) old = old.nextSibling;
    if (old) {
      while (cursor !== old) {
        cursor = cursor.nextSibling;
        cursor.previousSibling.remove();
      }
      cursor = old.nextSibling;
      patch(old, next);
    } else {
      parent.insertBefore(next, cursor);
      for (const log of next.querySelectorAll?.('pre') ?? []) log.scrollTop = log.scrollHeight;
    }
  }
  while (cursor?.nextSibling) cursor.nextSibling.remove();
  cursor?.remove();
}

/** `tone` is good, bad, busy, warn or plain. The word says it too, for those who see no colour. */
export const badge = (tone, text) => h('span.badge', attrs({ 'data-tone': tone }), text);

export const empty = (text, command) => h('p.empty.card', text, command && h('code', command));

export const problem = (text) => h('p.problem', text);

export const jobLink = (id, ...content) =>
  h('a', attrs({ href: `#/jobs/${encodeURIComponent(id)}` }), content);

/** A titled card of a job's page. */
export const part = (title, content) =>
  h('section.card', attrs({ 'data-key': title }), h('h2', title), content);
export const listPart = (title, items, toRow) => items?.length > 0 && part(title, h('ol', items.map(toRow)));
