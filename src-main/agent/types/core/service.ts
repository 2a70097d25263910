import { always, type TypeRules } from '../rules';

export const service: TypeRules = {
  refreshable: always,
  validate: (resource) => {
    const enable = resource.text('enable') ?? '';
    const onlyOnWindows = resource.puppet !== '3' && ['manual', 'delayed'].includes(enable);
    return onlyOnWindows && !resource.onWindows && !resource.has('provider')
      ? [{ message: `enable => ${enable} works only on Windows`, attribute: 'enable' }]
      : [];
  },
};
