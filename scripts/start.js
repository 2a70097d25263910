/** `npm start`: installs and builds if need be, then opens the workbench. */
import { build, install, node } from './setup/project.js';

install();
build();

// Ctrl+C reaches the command line too; wait for it to stop.
process.on('SIGINT', () => {});
const words = ['open', '--fetch-electron', ...process.argv.slice(2)];
process.exitCode = node('out/main/cli.js', words, { cwd: process.env.INIT_CWD });
