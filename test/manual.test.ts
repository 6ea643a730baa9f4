import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from './support/sandbox';

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(ROOT, folder, name));
const PAGES = [join(ROOT, 'README.md'), join(ROOT, 'CHANGELOG.md'), ...pagesIn('docs'), ...pagesIn('skills')];

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '');
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([link, path, anchor]) => ({
    where: `${page}: ${link}`,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

test('every link in the manual leads to a file, and to a heading there', () => {
  const broken = PAGES.flatMap(linksOf).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  assert.deepEqual(
    broken.map(({ where }) => where),
    [],
  );
});

test('the package has every file that the manual links to', () => {
  const { files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const isPacked = (file) => ['README.md', ...files].some((name) => file.startsWith(join(ROOT, name)));
  assert.deepEqual(
    PAGES.flatMap(linksOf).filter(({ file }) => !isPacked(file)),
    [],
  );
});

test('the README leads to every page', () => {
  const linked = linksOf(PAGES[0]).map(({ file }) => file);
  assert.deepEqual(
    pagesIn('docs').filter((page) => !linked.includes(page)),
    [],
  );
});
