import { absolutePath } from '../checks';
import type { TypeRules } from '../rules';

export const k5login: TypeRules = {
  checks: { path: absolutePath },
};

export const computer: TypeRules = {
  automatic: (record) => [
    {
      kind: 'require',
      type: 'file',
      name: `/var/db/dslocal/nodes/Default/computers/${record.text('name')}.plist`,
      reason: 'it is the file that holds the record',
    },
  ],
};

export const macauthorization: TypeRules = {
  automatic: () => [
    { kind: 'require', type: 'file', name: '/etc/authorization', reason: 'it is the authorization database' },
  ],
};

export const mcx: TypeRules = {
  automatic: (preferences) => {
    const type = preferences.text('ds_type') ?? '';
    return ['user', 'group', 'computer'].includes(type)
      ? preferences.requires(type, 'ds_name', 'the preferences belong to it')
      : [];
  },
};
