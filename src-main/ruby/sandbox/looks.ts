/** All that an interpreter can learn through system calls, as questions and replies that a transcript can hold. */
import { deserialize, serialize } from 'node:v8';
import type { World } from './wasi';

const LOOKS = {
  kind: ({ files }, path) => files.kind(path),
  list: ({ files }, path) => files.list(path),
  read: ({ files }, path) => files.readBytes(path),
  write: (world, path) => world.onRefusedWrite?.(path),
  now: (world) => world.now(),
  seed: (world) => world.seed(),
} satisfies Record<string, (world: World, path: string) => unknown>;

type Look = keyof typeof LOOKS;

export function replyFrom(world: World, question: string): Uint8Array {
  const end = question.indexOf(' ');
  return serialize(LOOKS[question.slice(0, end) as Look](world, question.slice(end + 1)));
}

/** A world that knows only what `ask` tells it. */
export function worldBehind(ask: (question: string) => Uint8Array): World {
  const asking =
    <Name extends Look>(name: Name) =>
    (path = ''): ReturnType<(typeof LOOKS)[Name]> =>
      deserialize(ask(`${name} ${path}`)) as ReturnType<(typeof LOOKS)[Name]>;
  return {
    files: { kind: asking('kind'), list: asking('list'), readBytes: asking('read') },
    onRefusedWrite: asking('write'),
    now: asking('now'),
    seed: asking('seed'),
  };
}
