import type { Diagnostic, Related } from '../../../../src-shared/diagnostic';
import { listOf } from '../../../../src-shared/wording';
import { effectOf, type Need, type OrderNode, type Prediction, victimOf } from '../../../agent';
import { reachedThrough } from '../../explain/chain';
import { ownAssignment, ownPlace } from '../../explain/own-code';
import { sourcesOf } from '../../explain/sources';
import { type Evidence, type Explained, keyedBy } from '../../finding';
import type { Predicted } from './find';

interface Words {
  readonly message: string;
  readonly note?: string;
  /** The resource that has a part in it, with the attribute that shows why. */
  readonly other?: readonly [node: OrderNode, role: string, attribute?: string];
  readonly related?: Related;
}

const ONLY_LIB = "An agent is sent the Ruby in the modules' lib folders, and nothing else of the code.";

const WRAPPERS = {
  Sensitive: [
    'the words that stand for a Sensitive value, not the value',
    'A string or an ERB template does not unwrap it. Use `.unwrap`, and wrap the whole result in `Sensitive()`.',
  ],
  Deferred: [
    'the text `Deferred(…)`, not the result of the call',
    "The string is made on the server, before the call is. Defer the string too, as with `Deferred('sprintf', […])`.",
  ],
  ENC: [
    'the encrypted text `ENC[…]`, not the secret',
    'Only a level of Hiera with `lookup_key: eyaml_lookup_key` decrypts such values.',
  ],
} as const;

const NEEDS: Readonly<Record<Need, readonly [what: string, outcome: string]>> = {
  service: ['installs the service', 'On a new machine the service is not there yet, and fails.'],
  configuration: ['brings its folder or file', 'On a new machine the path is not there yet, and it fails.'],
  member: ['has it as primary group', "A user's primary group cannot be removed, so the first run fails."],
  repository: [
    'adds its repository',
    'On a new machine the package is not found, or comes from the wrong place.',
  ],
  index: [
    'reads its repository',
    'On a new machine the package is not found, or comes from the wrong place.',
  ],
};

const PARENTS = {
  absent: ['removes its folder', 'is absent'],
  file: ['is a plain file, not a folder', 'is a plain file'],
  purged: ['purges its folder, which no resource manages', 'purges what is not managed'],
} as const;

function wordsOf(prediction: Prediction): Words {
  const { ref } = prediction.node;
  const fails = `${victimOf(prediction).ref} ${effectOf(prediction) === 'fails' ? 'would' : 'can'} fail`;
  switch (prediction.kind) {
    case 'missing-source': {
      const { sources } = prediction;
      if (sources.length === 0) return { message: `${fails}: its list of sources is empty` };
      const places = sources.map(({ path, module }) =>
        path === undefined ? `no module ${module}` : `no ${path}`,
      );
      const whyIgnored = sources.find((source) => source.whyIgnored)?.whyIgnored;
      return {
        message: `${fails}: there is ${listOf([...new Set(places)])}${whyIgnored ? `. ${whyIgnored}` : ''}`,
        note: `It fetches ${sources.length > 1 ? 'the first that exists of ' : ''}${listOf(sources.map(({ url }) => url))}${prediction.node.parameters.get('ensure') === 'absent' ? ', even though it is to be removed' : ''}.`,
      };
    }
    case 'misaddressed':
      return {
        message: `${fails}: the address of that module's file is ${prediction.meant}`,
        note: prediction.url.startsWith('puppet://modules/')
          ? "After only two slashes, 'modules' is the name of a server."
          : `${prediction.url} works only if the server's fileserver.conf has such a mount.`,
      };
    case 'missing-schedule':
      return {
        message: `The run would stop at ${ref}: its schedule '${prediction.name}' is not in the catalog`,
        note: 'Without a declaration there are only hourly, daily, weekly, monthly, never and puppet.',
      };
    case 'missing-function':
      return {
        message: `The run would stop: ${ref} defers ${prediction.name}(), which the agent does not have`,
        note: prediction.file
          ? ONLY_LIB
          : 'Neither Puppet nor a module on the path has a function of that name.',
        ...(prediction.file && { related: { file: prediction.file, message: 'only the server has this' } }),
      };
    case 'missing-alias':
      return {
        message: `The run would stop: ${ref} defers ${prediction.name}(), which needs the type ${prediction.alias}`,
        note: `${ONLY_LIB} Spell the type out in the function's signature.`,
        related: { file: prediction.file, message: `its signature names ${prediction.alias}` },
      };
    case 'missing-template':
      return {
        message: `The run would stop: ${ref} defers ${prediction.name}() of ${prediction.template}, which the agent does not have`,
        note: `${ONLY_LIB} Read the text on the server, and defer only inline_epp() of it.`,
      };
    case 'bad-parent': {
      const [deed, role] = PARENTS[prediction.state];
      const attribute = prediction.state === 'purged' ? 'purge' : 'ensure';
      return {
        message: `${fails}: ${prediction.parent.ref} ${deed}`,
        other: [prediction.parent, role, attribute],
      };
    }
    case 'mixed-orders': {
      const { node, numbered, by } = prediction;
      const shown = (each: OrderNode): string =>
        `'${String(each.parameters.get(by) ?? (by === 'name' ? each.title : 10))}'`;
      return {
        message: `${fails}: it sorts its fragments as numbers, and cannot compare the ${by} ${shown(node)} with ${shown(numbered)}`,
        other: [numbered, `has a number as its ${by}`, by],
      };
    }
    case 'not-executable':
      return {
        message: `${fails}: its program, ${prediction.file.ref}, is not executable`,
        other: prediction.file.parameters.has('mode')
          ? [prediction.file, 'gets a mode that lets nobody run it', 'mode']
          : [prediction.file, 'has no mode, and nobody may run a new file'],
      };
    case 'needs-shell':
      return {
        message: `${fails}: its ${prediction.attribute} starts with ${prediction.word.trim() === '' ? 'white space' : `'${prediction.word}'`}, which is no program`,
        note: 'Unless the provider is shell, the agent first looks in the path for what stands before the first space.',
      };
    case 'refused-mode':
      return {
        message: `${fails}: in a symbolic mode, Puppet takes X only after +`,
        note: "Where chmod has 'u=rwX', write 'u=rw+X'.",
      };
    case 'no-link-target':
      return {
        message: `${fails}: it is a link with no target`,
        note: 'It works only where the link is there already.',
      };
    case 'edits-absent-file':
      return {
        message: `${fails}: ${prediction.file.ref} removes its file`,
        other: [prediction.file, 'is absent', 'ensure'],
      };
    case 'bad-pattern':
      return {
        message: `${fails}: its match is not a valid regular expression`,
        note: 'To match a character such as * or ( itself, put a backslash before it.',
      };
    case 'foreign-provider':
      return { message: `${fails}: the provider ${prediction.provider} does not work on this node's system` };
    case 'shared-number':
      return {
        message: `${fails}: ${prediction.first.ref} has the ${prediction.attribute} ${prediction.number} too`,
        note: 'A number that is in use is refused, unless `allowdupe` is set.',
        other: [prediction.first, 'has the same number', prediction.attribute],
      };
    case 'windows-file-name':
      return { message: `${fails}: Windows allows no ${prediction.character} in a file's name` };
    case 'windows-permissions':
      return {
        message: `${fails}: on Windows, source_permissions must be ignore unless owner, group and mode are all set`,
      };
    case 'windows-account':
      return {
        message: `${fails}: on Windows, a group cannot have the name of ${prediction.user.ref}`,
        other: [prediction.user, 'has the same name'],
      };
    case 'wrapper-as-text': {
      const [what, note] = WRAPPERS[prediction.wrapper];
      return { message: `The ${prediction.attribute} of ${ref} holds ${what}`, note };
    }
    case 'no-target':
      return {
        message: `${ref} is written nowhere: no concat has the title or path '${prediction.target}'`,
        note: 'The agent warns, and leaves the fragment out.',
      };
    case 'overwritten':
      return {
        message: `${ref} and ${prediction.file.ref} undo each other on every run`,
        note: 'One edits the file and the other puts its whole text back, so whatever they notify is refreshed each time.',
        other: [
          prediction.file,
          'sets the whole text',
          prediction.file.parameters.has('source') ? 'source' : 'content',
        ],
      };
    case 'purged':
      return {
        message: `${ref} writes ${prediction.path}, which ${prediction.folder.ref} purges on every run`,
        note: 'A purge spares only what has a File resource of its own.',
        other: [prediction.folder, 'purges what is not managed', 'purge'],
      };
    case 'several-lines':
      return {
        message: `${ref} writes to ${prediction.path} on every run: its line has a line break`,
        note: 'It is compared with one line of the file at a time, and so is never found.',
      };
    case 'rivals':
      return {
        message: `${ref} and ${prediction.first.ref} undo each other in ${prediction.path} on every run`,
        other: [prediction.first, 'wants something else there'],
      };
    case 'too-early': {
      const [what, outcome] = NEEDS[prediction.need];
      return {
        message: `${ref} runs before ${prediction.needs.ref}, which ${what}`,
        note: `${outcome} Later runs show nothing wrong.`,
        other: [prediction.needs, 'runs later'],
      };
    }
  }
}

export function explainPrediction({ severity, code, prediction }: Predicted, evidence: Evidence): Explained {
  const { node, attribute } = prediction;
  const { message, note, other, related } = wordsOf(prediction);
  const others = 'others' in prediction ? prediction.others : [];
  const diagnostic: Diagnostic = {
    severity,
    code,
    message,
    ...ownPlace(node.resource, attribute, evidence),
    related: [
      ...(other
        ? [{ ...ownPlace(other[0].resource, other[2], evidence), message: `${other[0].ref} ${other[1]}` }]
        : []),
      ...(related ? [related] : []),
      ...sourcesOf(ownAssignment(node.resource, attribute, evidence)?.inputs ?? []),
      ...reachedThrough(node.resource.declaration.container),
    ],
    ...(note && { notes: [note] }),
    resources: [...new Set([victimOf(prediction), node, ...others].map(({ ref }) => ref))],
  };
  return keyedBy(`${prediction.kind} ${node.ref} ${attribute}`, diagnostic);
}
