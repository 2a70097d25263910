import type { Json } from '../catalog';

export interface Location {
  file: string | null;
  line: number | null;
}

export interface OctocatalogEntry {
  diff_type: '+' | '-' | '~' | '!';
  type: string;
  title: string;
  structure: string[];
  old_value: Json;
  new_value: Json;
  old_file: string | null;
  old_line: number | null;
  new_file: string | null;
  new_line: number | null;
  old_location: Location | null;
  new_location: Location | null;
}
