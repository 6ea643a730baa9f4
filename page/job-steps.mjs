import { attrs, h, listPart } from './dom.mjs';
import { shown } from './words.mjs';

/** The tone and the word for each state of a step, while its run goes on and after it has ended. */
const MET_OR_FAILED = { met: ['good', 'met'], failed: ['bad', 'failed'] };
const WHILE_RUNNING = { ...MET_OR_FAILED, waiting: ['busy', 'waiting'], pending: ['plain', ''] };
const AFTER_THE_END = { ...MET_OR_FAILED, waiting: ['warn', 'not met'], pending: ['plain', 'not reached'] };

const moment = (at_s) => (at_s >= 0 ? `${at_s.toFixed(3)} s` : '');

/** A run's steps, what they captured, and the last events before a failure. */
export function stepParts({ status, steps, failed_step, captures = {}, timeline }) {
  const stepRow = ({ step, state, at_s }, index) => {
    const [tone, word] = (status === 'running' ? WHILE_RUNNING : AFTER_THE_END)[state];
    return h(
      'li.stage',
      attrs({ 'data-tone': tone, 'aria-current': tone === 'busy' ? 'step' : undefined }),
      h('div.line', h('span.mono', step), h('span.state', word), h('span.moment.quiet', moment(at_s))),
      index === failed_step?.index &&
        failed_step.seen &&
        h('p.seen', 'Seen instead: ', h('span.mono', shown(failed_step.seen))),
    );
  };
  return [
    listPart('Steps', steps, stepRow),
    listPart('Captures', Object.entries(captures), ([name, value]) => h('li.mono', `${name} = ${value}`)),
    listPart('Timeline', timeline, ({ at_s, event }) =>
      h('li.event', h('span.moment.quiet', moment(at_s)), h('span.mono', event)),
    ),
  ];
}
