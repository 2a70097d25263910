// Runs one of the checks in differential/, with the compiler, straight from the source.
import { runnerImport } from 'vite';

const [entry, ...args] = process.argv.slice(2);
// The tests' plugins know `?asset`, by which the compiler imports its WebAssembly.
const { plugins } = (await runnerImport('./vitest.config.ts')).module.default;
const { module } = await runnerImport(`./scripts/differential/${entry}`, { plugins });
try {
  process.exitCode = await module.main(args);
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
