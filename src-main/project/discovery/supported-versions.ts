import { satisfies } from '../../modules';
import { fieldsOf, itemsOf, type jsonIn } from './parsed';

export const PUPPETS = ['puppet', 'openvox'];

/** The last stands for a requirement with no upper bound. */
const MAJORS = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const MINORS = Array.from({ length: 36 }, (_, minor) => minor);

/** What a module's `metadata.json` asks of Puppet or OpenVox, as it is written. */
export const puppetRequirements = (metadata: ReturnType<typeof jsonIn>): string[] =>
  itemsOf(metadata.requirements)
    .map(fieldsOf)
    .flatMap(({ name, version_requirement: range }) => (PUPPETS.includes(String(name)) ? String(range) : []));

/** Oldest first. None if the module does not say. */
export function supportedMajors(metadata: ReturnType<typeof jsonIn>): number[] {
  const ranges = puppetRequirements(metadata);
  return MAJORS.filter((major) =>
    ranges.some((range) => MINORS.some((minor) => satisfies(`${major}.${minor}.99`, range))),
  );
}

export const hasUpperBound = (majors: readonly number[]): boolean =>
  majors.length > 0 && majors.at(-1) !== MAJORS.at(-1);
