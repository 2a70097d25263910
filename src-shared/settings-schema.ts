import { z } from 'zod';
import { PUPPET_VERSIONS } from './catalog';
import type { Json } from './catalog';
import type { CodebaseSettings, NodeSettings, RoleGroup, TeamSettings } from './settings';

const json: z.ZodType<Json> = z.json();
const values = z.record(z.string(), json);
const names = z.array(z.string().min(1));

const anyPath = z.string().max(4096);

/** A file in the codebase could otherwise make Catwalk read whatever its user can. */
const pathInside = anyPath.regex(
  /^(?![/\\]|[A-Za-z]:|(?:.*[/\\])?\.\.(?:[/\\]|$))/,
  'must be a relative path inside the codebase',
);

/** YAML gives null for a key with nothing under it. */
const orEmpty = <Table extends object>(table: z.ZodType<Table>) =>
  table.nullable().transform((given) => given ?? table.parse({}));

const classes = z.union(
  [
    z.record(z.string(), orEmpty(values)),
    names.transform((listed) => Object.fromEntries(listed.map((name) => [name, {}]))),
  ],
  'must be a list of classes, or a hash of classes with their parameters',
);

const puppet = z
  .literal([3, 4, 5, 6, 7, 8, 9, ...PUPPET_VERSIONS], 'must be 3 (for 2.6 to 3.8), 4, 5, 6, 7, 8 or 9')
  .transform((version) => `${version}` as const);

const nodeShape = (path: z.ZodString) =>
  z.strictObject({
    facts: path.describe('A facts file or a preset.').optional(),
    factOverrides: values.describe('Facts to change, by dotted name. Null removes one.').optional(),
    trusted: values.describe('Laid over $trusted, such as extensions.').optional(),
    classes: classes.describe('Classes to declare: a list, or each with its parameters.').optional(),
    parameters: values.describe('Top-scope variables, as from a node classifier.').optional(),
    environment: z.string().min(1).describe("The node's environment.").optional(),
    stubs: values.describe('Stubs for this node alone.').optional(),
    ignoreNodeDefinitions: z.boolean().describe('Compile without any node definition.').optional(),
    hidden: z.boolean().describe('Leave the node out of lists and reports.').optional(),
  }) satisfies z.ZodType<NodeSettings>;

const oneOrMore = (item: z.ZodString) => z.union([z.array(item), item.transform((only) => [only])]);

const roleShape = (path: z.ZodString) =>
  z.strictObject({
    classes: oneOrMore(z.string().min(1)).describe('Classes, where * stands for any part of a name.'),
    facts: oneOrMore(path).describe('Facts files or presets. Each class gets a node with each.').optional(),
  }) satisfies z.ZodType<RoleGroup>;

/** The settings that may also be guessed. */
const fleetShape = (path: z.ZodString) => ({
  hieraConfig: path.describe("The server's global hiera.yaml.").optional(),
  nodes: z
    .record(z.string().min(1), orEmpty(nodeShape(path)))
    .describe('Nodes to add or adjust, by certname. A key such as web* or /^web/ adjusts all that it fits.')
    .optional(),
  roles: z.array(roleShape(path)).describe('Classes that each get a node of their own.').optional(),
  stubs: values.describe('Values for what cannot be known offline.').optional(),
  stubFiles: z
    .record(
      path,
      names.nullable().transform((keys) => keys ?? []),
    )
    .describe('Data files for keys that Hiera lacks, each with the keys that it is for. None means all.')
    .optional(),
  absentModules: names
    .describe('Modules that only the server has. Code that needs one is skipped, and the node is incomplete.')
    .optional(),
});

/** These may be guessed too. */
const rulesShape = {
  puppet: puppet.describe('The Puppet whose rules apply.').optional(),
  dynamicScope: z
    .boolean()
    .describe('Look variables up through the chain of includes, as Puppet 2 did.')
    .optional(),
  trustedNodeData: z
    .boolean()
    .describe("Give Puppet 3 code $trusted, as puppet.conf's trusted_node_data does.")
    .optional(),
};

const sharedShape = (path: z.ZodString) => ({
  ...rulesShape,
  strict: z
    .boolean()
    .describe("Puppet's strict = error and strict_variables, in place of the version's default.")
    .optional(),
  bundledTypes: z.boolean().describe('Know cron, mount and their kin without their modules.').optional(),
  environment: z.string().min(1).describe("The environment's name.").optional(),
  root: path.describe('The folder that holds the Puppet code.').optional(),
  manifest: path.describe('The main manifest: a file or a folder.').optional(),
  modulePath: z.array(path).describe('Folders of modules, first one first.').optional(),
  serverPaths: z
    .record(z.string(), path)
    .describe('Where folders of the server lie in the codebase.')
    .optional(),
  facts: path.describe('A facts file, a folder with one for each node, or a preset.').optional(),
  factOverrides: values
    .describe('Facts to change on every node, by dotted name. Null removes one.')
    .optional(),
  factDefaults: values.describe('Facts for every node that lacks them, by dotted name.').optional(),
  enc: path.describe('A folder of saved classifier output, one file for each node.').optional(),
  ...fleetShape(path),
  madeUp: z
    .strictObject({ ...rulesShape, ...fleetShape(path) })
    .describe(
      'Guesses. A node that uses one is incomplete, until it is moved to the setting of the same name.',
    )
    .optional(),
  collectExports: z
    .boolean()
    .describe("Let each node collect the other known nodes' exported resources.")
    .optional(),
  silenced: names.describe('Codes of warnings and hints to leave out.').optional(),
  ownModules: names.describe("Modules that count as the team's own code.").optional(),
});

export const teamSettingsSchema = z.strictObject({
  version: z
    .literal([1, '1'], 'this Catwalk reads only version 1')
    .describe('The version of this format.')
    .optional(),
  ...sharedShape(pathInside),
}) satisfies z.ZodType<TeamSettings>;

export const codebaseSettingsSchema = z.object({
  ...sharedShape(anyPath),
  allowRead: z.array(anyPath).optional(),
  eyamlKeys: z.array(anyPath).optional(),
  identify: z.boolean().optional(),
  nearestModules: z.boolean().optional(),
}) satisfies z.ZodType<CodebaseSettings>;
