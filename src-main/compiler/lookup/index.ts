import type { DataLookup, Environment } from '../context';

export function createDataLookup(_environment: Environment): DataLookup {
  return { classParameter: () => undefined };
}
