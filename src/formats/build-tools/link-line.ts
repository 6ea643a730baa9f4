// The files that a linker's options may lead it to. Which of them exist is for the caller to find out.

const SEARCH_PATH = /(?<=^|[\s,=])-L\s*(?:"([^"]+)"|([^\s,"]+))/g;
const LIBRARY = /(?<=^|[\s,=])-l(:?)([\w.+-]+)/g;
const SCRIPT = /(?<=^|[\s,="])(?:-T[\s,]*|--(?:version-)?script[=,])(?:"([^"]+)"|([^\s,"]+))/g;
const MAX_NAMES = 64;

const valuesOf = (text: string, option: RegExp): string[] =>
  [...new Set([...text.matchAll(option)].map(([, quoted, plain = '']) => quoted ?? plain))].slice(
    0,
    MAX_NAMES,
  );

/** The scripts that `-T` names, and each place where `-L` may find them or a library of `-l`. */
export function filesOfLinkOptions(text: string): string[] {
  const scripts = valuesOf(text, SCRIPT);
  const libraries = [...text.matchAll(LIBRARY)]
    .slice(0, MAX_NAMES)
    .flatMap(([, isExact, name = '']) => (isExact ? name : [`lib${name}.a`, `lib${name}.so`]));
  const searched = [...scripts, ...libraries];
  return [
    ...scripts,
    ...valuesOf(text, SEARCH_PATH).flatMap((folder) => searched.map((name) => `${folder}/${name}`)),
  ];
}
