import type { JsonObject } from '../../formats/json/value';
import { clip, firstOf } from '../../formats/text/text';
import { readDocComment } from '../../formats/zephyr/doc-comment';
import { type Declaration, parseHeader } from '../../formats/zephyr/header';
import { placeOfOffset } from '../../jobs/diagnosis/search';
import { readOrEmpty } from '../../system/files';
import { HEADERS, type Header } from '../reference/headers';
import type { Kind } from './kind';

/** The headers that are read to choose among those that have a name. */
const MOST_HEADERS = 6;
const KEPT_HEADERS = 12;
/** By their text. A search shows several names of one header, and kernel.h is large. */
const parsed = new Map<string, { text: string; declarations: Declaration[] }>();

function declarationIn(
  header: Header,
  name: string,
): (Declaration & { header: Header; line: number }) | undefined {
  const text = readOrEmpty(header.file);
  if (parsed.size > KEPT_HEADERS) parsed.clear();
  if (parsed.get(header.file)?.text !== text)
    parsed.set(header.file, { text, declarations: parseHeader(text) });
  const found = parsed.get(header.file)?.declarations.find((each) => each.name === name);
  return found && { ...found, header, line: placeOfOffset(header.file, text, found.offset).line ?? 1 };
}

/** The one that has a comment, and is meant for users. */
function bestDeclaration(name: string, headers: Header[]): ReturnType<typeof declarationIn> {
  const found = headers.slice(0, MOST_HEADERS).flatMap((header) => declarationIn(header, name) ?? []);
  return found.find(({ comment, isInternal }) => comment && !isInternal) ?? found[0];
}

/** The functions and macros that a header documents. */
function contentsOf({ file }: Header): JsonObject {
  const offered = parseHeader(readOrEmpty(file)).filter(({ comment, isInternal }) => comment && !isInternal);
  const namesOf = (pattern: RegExp): string[] =>
    offered.flatMap(({ name, signature }) => (pattern.test(signature) ? name : []));
  return { functions: firstOf(namesOf(/^(?!#|typedef)[^{]*\(/), 100), macros: firstOf(namesOf(/^#/), 60) };
}

export const api: Kind<Header> = {
  subject: HEADERS,
  noun: 'C name',

  spellings: (query) => [query.replace(/^(struct|enum|union|#include) +|[<>]|\(.*\);?$/g, '')],

  heading(name, headers) {
    if (headers[0]?.name === name) return { summary: 'A header.', file: headers[0].file, line: 1 };
    const found = bestDeclaration(name, headers);
    const summary = found?.comment ? readDocComment(found.comment).summary : '';
    return found && { summary: summary || found.signature, file: found.header.file, line: found.line };
  },

  details(name, headers) {
    if (headers[0]?.name === name) return contentsOf(headers[0]);
    const found = bestDeclaration(name, headers);
    if (!found) return {};
    const { text, deprecation, isIsrOk } = readDocComment(found.comment ?? '');
    const others = headers.filter((header) => header !== found.header).map((header) => header.name);
    return {
      header: found.header.name,
      signature: clip(found.signature, 700),
      comment: clip(text, 2000),
      deprecated: found.isDeprecated || deprecation !== undefined,
      // Few comments say so, and silence does not forbid it.
      isr_ok: isIsrOk || undefined,
      internal: found.isInternal || undefined,
      declared_if: others.length === 0 ? found.conditions : [],
      also_in: firstOf(others, 5),
    };
  },
};
