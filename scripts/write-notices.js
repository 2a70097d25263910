/** Writes out/THIRD-PARTY-NOTICES.txt: the licence of each package that the source imports, and of those they use. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './setup/project.js';

const SOURCES = ['src-main', 'src-renderer', 'src-shared'];
/** Electron brings its own notices, and so does a package that is installed rather than bundled. */
const NOT_BUNDLED = /^(electron|@types\/.*)$/;
const IMPORT = /(?:from |import |import\(|url\()'((?:@[\w-]+\/)?\w[\w.-]*)[/?']/g;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)/i;

const read = (...names) => readFileSync(join(ROOT, ...names), 'utf8');
const { packages } = JSON.parse(read('package-lock.json'));

const imported = SOURCES.flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.(tsx?|css)$/.test(name))
    .flatMap((name) => [...read(folder, name).matchAll(IMPORT)].map(([, imported]) => imported)),
);

const bundled = new Set();

/** As Node finds it: in the importer's own `node_modules`, or else higher up. */
function include(name, importer) {
  const path = `${importer && `${importer}/`}node_modules/${name}`;
  if (!packages[path])
    return importer && include(name, importer.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, ''));
  if (bundled.has(path) || NOT_BUNDLED.test(name) || !packages[path].dev) return;
  bundled.add(path);
  for (const dependency of Object.keys(packages[path].dependencies ?? {})) include(dependency, path);
}

function noticeOf(path) {
  const { version, license = 'see below' } = packages[path];
  const files = existsSync(join(ROOT, path)) ? readdirSync(join(ROOT, path), { withFileTypes: true }) : [];
  const texts = files
    .filter((file) => file.isFile() && NOTICE_FILE.test(file.name))
    .map(({ name }) => read(path, name).trim());
  const heading = `${path.replace(/^.*node_modules\//, '')} ${version} (${license})`;
  return [`${heading}\n${'='.repeat(heading.length)}`, ...texts].join('\n\n');
}

for (const name of imported) include(name, '');
const preface =
  'Catwalk is built with these packages. The notices of Ruby are in the folder ruby, beside this file.';
writeFileSync(
  join(ROOT, 'out/THIRD-PARTY-NOTICES.txt'),
  `${[preface, ...[...bundled].sort().map(noticeOf)].join('\n\n\n')}\n`,
);
