import type { Instance } from '../instance';
import type { TypeRules } from '../rules';
import type { GeneratedResource } from '../view';

/** An object that sets an owner, group or mode makes the agent manage its configuration file. */
function targetFile(object: Instance): GeneratedResource[] {
  const given = [...object.resource.parameters].filter(([name]) => ['owner', 'group', 'mode'].includes(name));
  const title = object.text('target') ?? `/etc/nagios/${object.typeName}.cfg`;
  return given.length === 0
    ? []
    : [{ type: 'File', title, parameters: new Map(given), tags: object.resource.tags }];
}

export const nagiosObject: TypeRules = {
  generated: targetFile,
};
