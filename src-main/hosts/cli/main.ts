#!/usr/bin/env node
import { errorCodeOf } from '../../storage/disk-errors';
import { EXIT } from './command';
import { note } from './output';
import { runCommandLine } from './run';

process.stdout.on('error', (error) => {
  // A reader such as `head` has seen enough.
  if (errorCodeOf(error) === 'EPIPE') process.exit(process.exitCode ?? EXIT.failed);
  note(`catwalk: Could not write the output (${errorCodeOf(error)}).`);
  process.exit(EXIT.failed);
});

const flushed = (stream: NodeJS.WriteStream): Promise<unknown> =>
  new Promise((done) => stream.write('', done));

// Not a top-level await: commands that are loaded later share code with this module, and would wait for it.
void runCommandLine(process.argv.slice(2)).then(async (status) => {
  process.exitCode = status;
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  // After a failure, workers may still be busy with other nodes.
  process.exit();
});
