/** What differs between the manifests of one Puppet and another. */
export interface Grammar {
  readonly version: 3 | 7 | 8;
}

export const PUPPET_3_GRAMMAR: Grammar = { version: 3 };
export const PUPPET_7_GRAMMAR: Grammar = { version: 7 };
export const PUPPET_8_GRAMMAR: Grammar = { version: 8 };
