import type { Compilation } from '../compiler/model';

const SECONDS_PER_CATALOG = 0.02;
const SECONDS_PER_RESOURCE = 0.0003;

/** The work that follows a compile is not counted. It is reckoned from the catalog's size, so that limits grow with that. */
export const secondsToAnalyse = ({ resources }: Compilation): number =>
  SECONDS_PER_CATALOG + SECONDS_PER_RESOURCE * resources.length;
