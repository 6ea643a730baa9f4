import { now } from './client.mjs';
import { attrs, h } from './dom.mjs';

export function duration(ms) {
  const seconds = Math.max(0, ms) / 1000;
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 60) return `${seconds < 10 ? seconds.toFixed(1) : Math.floor(seconds)} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${Math.floor(seconds % 60)} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function age(time) {
  const minutes = Math.floor((now() - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : new Date(time).toLocaleDateString();
}

export const ago = (iso) =>
  iso && h('time', attrs({ datetime: iso, title: new Date(iso).toLocaleString() }), age(Date.parse(iso)));

export const dateAndTime = (iso) => h('time', attrs({ datetime: iso }), new Date(iso).toLocaleString());

export function bytes(count) {
  if (count < 1024) return `${count} B`;
  const [size, unit] = count < 1024 ** 2 ? [count / 1024, 'KiB'] : [count / 1024 ** 2, 'MiB'];
  return `${Number(size.toFixed(1))} ${unit}`;
}

export const joined = (...parts) => parts.filter(Boolean).join(' · ');

export const shown = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

export const spaced = (name) => String(name).replaceAll('_', ' ').toLowerCase();

/** Such as "See fault." or "; pass that as session_id". A quote further on may be the firmware's, so it is left alone. */
const ADVICE_TO_AGENTS =
  /(?<=\.) (?:See (?!its )|Pass |Call |If that [^."]*, pass )[^"]*?\.(?= |$)(?=[^"]*$)|; (?:pass |see \w+_)[^".)]*(?=\)|\.[^"]*$)/g;

/** `shorten` drops these folders from the paths in a text. `plain` also drops a message's advice to agents. */
export const wordingFor = (folders) => {
  const shorten = (text) =>
    folders.reduce((rest, folder) => rest.replaceAll(`${folder}/`, '').replaceAll(`${folder}\\`, ''), text);
  return { shorten, plain: (message) => shorten(message).replace(ADVICE_TO_AGENTS, '') };
};
