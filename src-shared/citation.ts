import type { Place } from './diagnostic';

/** A message without the "(site.pp:3)" by which it cites `place`, for where that place is shown beside it. */
export function withoutCitation(message: string, { file, line }: Place): string {
  return message.replace(/ \(([^\s()]+:\d+)\)/g, (whole, cited: string) =>
    `/${file}:${line}`.endsWith(`/${cited}`) ? '' : whole,
  );
}
