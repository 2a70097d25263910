import { expect, test } from 'vitest';
import { RULES } from '../../src-main/agent/types/inspect';
import { coreType } from '../../src-main/compiler/builtins';

test.each(Object.entries(RULES))(
  'the rules for %s check attributes that the compiler knows',
  (name, { checks = {} }) => {
    const type =
      coreType(name, { puppet: '7', bundled: true }) ?? coreType(name, { puppet: '3', bundled: true });
    expect([...type!.attributes.keys()]).toEqual(expect.arrayContaining(Object.keys(checks)));
  },
);
