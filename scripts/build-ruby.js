// Makes out/ruby, the image from which every Ruby interpreter starts. Images are kept by the hash of their inputs.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const target = join(root, 'out', 'ruby');
const cache = process.env.CATWALK_RUBY_CACHE ?? join(root, 'node_modules', '.cache', 'catwalk-ruby');
const distribution = dirname(createRequire(import.meta.url).resolve('@ruby/3.3-wasm-wasi/dist/ruby.wasm'));

const INPUT_FOLDERS = ['resources/ruby', 'scripts/ruby', 'src-main/ruby/sandbox'];
const STAMP = 'inputs.sha256';
const IMAGES_KEPT = 8;

function hashInputs() {
  const hash = createHash('sha256').update(fs.readFileSync(join(distribution, '..', 'package.json')));
  for (const folder of INPUT_FOLDERS) {
    for (const name of fs.readdirSync(join(root, folder), { recursive: true }).sort()) {
      const path = join(root, folder, name);
      if (!fs.statSync(path).isFile()) continue;
      hash.update(`${name}\0`).update(fs.readFileSync(path));
    }
  }
  return hash.digest('hex');
}

const stampOf = (folder) =>
  fs.existsSync(join(folder, STAMP)) && fs.readFileSync(join(folder, STAMP), 'utf8');

/** Builds beside the image's place and then renames, so that two builds at once do no harm. */
async function build(image, inputs) {
  const { runnerImport } = await import('vite');
  const { module } = await runnerImport(join(root, 'scripts', 'ruby', 'make-image.ts'));
  fs.mkdirSync(cache, { recursive: true });
  const draft = fs.mkdtempSync(join(cache, 'draft-'));
  try {
    module.makeImage({
      distribution,
      standIn: join(root, 'resources', 'ruby'),
      target: draft,
    });
    fs.writeFileSync(join(draft, STAMP), inputs);
    if (!fs.existsSync(image)) fs.renameSync(draft, image);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

function pruneCache() {
  const images = fs.readdirSync(cache).map((name) => join(cache, name));
  images.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const image of images.slice(IMAGES_KEPT)) fs.rmSync(image, { recursive: true, force: true });
}

/** Also Vitest's global setup. */
export async function setup() {
  const inputs = hashInputs();
  if (stampOf(target) === inputs) return;
  const image = join(cache, inputs.slice(0, 16));
  if (stampOf(image) !== inputs) {
    fs.rmSync(image, { recursive: true, force: true });
    await build(image, inputs);
    pruneCache();
  }
  fs.rmSync(target, { recursive: true, force: true });
  fs.mkdirSync(target, { recursive: true });
  // The stamp goes last: a copy that was cut short must not look complete.
  const names = fs.readdirSync(image).filter((name) => name !== STAMP);
  for (const name of [...names, STAMP]) fs.copyFileSync(join(image, name), join(target, name));
}

if (fs.realpathSync(process.argv[1] ?? '.') === fileURLToPath(import.meta.url)) await setup();
