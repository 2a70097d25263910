// Runs one of the checks in differential/, with the compiler, straight from the source.
import { runnerImport } from 'vite';

const [entry, ...args] = process.argv.slice(2);
const { module } = await runnerImport(`./scripts/differential/${entry}`);
try {
  process.exitCode = module.main(args);
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
