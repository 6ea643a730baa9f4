import { firstSentence } from '../text/text';

export interface DocComment {
  summary: string;
  /** All of it as plain text: a line for each paragraph, parameter and result. */
  text: string;
  /** What the comment advises, or '' if it only says so. Undefined for a name that is not deprecated. */
  deprecation?: string;
  isIsrOk: boolean;
}

const BLOCKS: [RegExp, string][] = [
  [/^[@\\]param\s*(?:\[([a-z, ]+)\])?\s*(\S+)/, '$2:'],
  [/^[@\\]retval/, 'Returns'],
  [/^[@\\]returns?/, 'Returns:'],
  [/^[@\\]note/, 'Note:'],
  [/^[@\\](?:warning|attention)/, 'Warning:'],
  [/^[@\\]deprecated/, 'Deprecated:'],
  [/^[@\\](?:see|sa)\b/, 'See'],
  [/^[@\\]kconfig_dep\{(.*?)\}/, 'Needs $1.'],
  [/^[@\\](?:brief|details)\b/, ''],
  [/^[@\\](?:(?:def|fn|typedef|ingroup|funcprops|isr_ok|pre_kernel_ok|supervisor)\b.*|(?:end)?code\S*)/, ''],
];

/** Reads a Doxygen comment, with its marks. */
export function readDocComment(comment: string): DocComment {
  const body = comment.replace(/^\/\*[*!]<?|\*+\/$/g, '').replace(/^[ \t]*\*+/gm, '');
  const paragraphs = body
    .split(/\n\s*\n|\n(?=\s*(?:[@\\](?![acpbe]\s|ref\b|kconfig\{)[a-z]|- ))/)
    .map((paragraph) => {
      const line = paragraph.trim().replace(/\s+/g, ' ');
      const block = /^[@\\]/.test(line) && BLOCKS.find(([pattern]) => pattern.test(line));
      return (block ? line.replace(...block) : line)
        .replace(/[@\\](?:[acpbe]|ref) |[@\\]kconfig\{(\w+)\}/g, '$1')
        .trim();
    })
    .filter(Boolean);
  const deprecation = paragraphs.find((paragraph) => paragraph.startsWith('Deprecated:'));
  return {
    summary: firstSentence(paragraphs.find((paragraph) => paragraph !== deprecation) ?? ''),
    text: paragraphs.join('\n'),
    deprecation: deprecation?.slice('Deprecated:'.length).trim(),
    isIsrOk: /[@\\]isr_ok\b/.test(body),
  };
}
