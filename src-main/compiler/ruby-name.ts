/** A variable as a template spells it: the fact `disk-count` is `@disk_count`. */
export const rubyName = (name: string): string => name.replace(/\W/g, '_');
