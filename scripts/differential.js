// Runs differential/main.ts, with the compiler, straight from the source.
import { runnerImport } from 'vite';

const { module } = await runnerImport('./scripts/differential/main.ts');
try {
  process.exitCode = module.main(process.argv.slice(2));
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
