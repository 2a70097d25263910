import { posix } from 'node:path';
import { matching, yesOrNo } from '../checks';
import type { TypeRules } from '../rules';

export const augeas: TypeRules = {
  checks: { show_diff: yesOrNo },
  validate: (resource) =>
    resource.has('lens') === resource.has('incl')
      ? []
      : [{ message: 'lens and incl must be given together' }],
};

export const selmodule: TypeRules = {
  automatic: (resource) => {
    const folder = resource.text('selmoduledir') ?? '/usr/share/selinux/targeted';
    const name = resource.text('selmodulepath') ?? posix.join(folder, `${resource.text('name')}.pp`);
    return [{ kind: 'require', type: 'file', name, reason: 'it is the compiled module' }];
  },
};

const yumSwitch = matching(
  /^(true|false|0|1|no|yes|absent)$/i,
  'must be 0, 1, true, false, yes, no or absent',
);

const yumSwitches = (names: string): TypeRules['checks'] =>
  Object.fromEntries(names.split(' ').map((name) => [name, yumSwitch]));

const urls = matching(/^\s*$|^absent$|^\s*[a-z][\w+.-]*:/i, 'must be a URL, such as https://… or file:///…');

export const yumrepo: TypeRules = {
  checks: {
    baseurl: urls,
    gpgkey: urls,
    mirrorlist: urls,
    priority: matching(/^(-?\d+|absent)$/, 'must be a number or absent'),
    ...yumSwitches(
      'enabled enablegroups gpgcheck keepalive protect repo_gpgcheck s3_enabled skip_if_unavailable sslverify',
    ),
  },
};
