import { closestName } from '../../../../src-shared/closest-name';
import { linksOf, type OrderNode, type Prediction, type PredictionOf, respeltMode } from '../../../agent';
import type { Resource } from '../../../compiler/model';
import { isSyntax, textOf, walk, type SyntaxNode } from '../../../language';
import { childOf, filesBelow } from '../../../source';
import { puppetLiteral, Sensitive } from '../../../values';
import { ownAssignment, ownResource } from '../../explain/own-code';
import { originsOf } from '../../explain/sources';
import type { Evidence } from '../../finding';
import { type Candidate, type Change, insertAt, replace } from '../../fixes/candidate';
import { ownStatement } from '../../fixes/declarations';
import { addAttribute, insertBefore, removeItem } from '../../fixes/editing';
import { putBefore } from '../../fixes/ordering';
import { unrelate } from '../dependency-cycle/fix';
import type { Predicted } from './find';

/** Rewrites the literal that gave an attribute the text `wrong`, wherever on the way it stands. */
function respell(
  { node, attribute = '' }: Prediction,
  wrong: string,
  right: string | undefined,
): Candidate[] {
  const latest = node.resource.parameters.get(attribute);
  if (!latest || right === undefined) return [];
  const literals: SyntaxNode[] = [];
  for (const origin of originsOf([latest])) {
    const syntax =
      origin.origin === 'assignment' ? origin.syntax : origin.origin === 'variable' ? origin.span : undefined;
    if (!syntax || !isSyntax(syntax)) continue;
    walk(syntax, (each) => {
      if ((each.kind === 'string' || each.kind === 'word') && each.value === wrong) literals.push(each);
      return each.kind !== 'interpolation' && each.kind !== 'heredoc';
    });
  }
  return literals.slice(0, 1).map((literal) => ({
    title: `Change it to '${right}'`,
    changes: [replace(literal, puppetLiteral(right))],
    cost: 1,
  }));
}

function sourceCandidates(
  prediction: PredictionOf<'missing-source'>,
  { compilation }: Evidence,
): Candidate[] {
  const { modules } = compilation.environment;
  return prediction.sources.flatMap(({ url, module: name, whyIgnored }) => {
    if (name === undefined || whyIgnored) return [];
    const module =
      modules.find(name) ??
      modules.find(
        closestName(
          name,
          modules.all().map((each) => each.name),
        ) ?? '',
      );
    if (!module) return [];
    const folder = childOf(module.path, 'files');
    const served = filesBelow(compilation.tree, folder).map((path) => path.slice(folder.length + 1));
    const [start = '', inner = ''] = url.split(/(?<=\/modules\/)[^/]+\/+(.*)/s);
    const wanted = inner.replace(/^files\//, '');
    const found =
      served.find((each) => each === wanted) ??
      closestName(wanted, served) ??
      served.find((each) => each.endsWith(`/${wanted}`) || each.replace(/\.\w+$/, '') === wanted);
    return respell(prediction, url, found && `${start}${module.name}/${found}`);
  });
}

function dropSource({ parameters, resource }: OrderNode): Candidate[] {
  const syntax = resource.parameters.get('source')?.syntax;
  return parameters.get('ensure') === 'absent' && syntax?.kind === 'attribute'
    ? [
        {
          title: 'Remove the source, which an absent file does not need',
          changes: [removeItem(syntax)],
          cost: 0.5,
        },
      ]
    : [];
}

/** Gives an attribute a value in the user's own declaration, whether or not it is written there. */
function setAttribute(
  resource: Resource,
  name: string,
  value: string,
  cost: number,
  note?: string,
): Candidate[] {
  const written = resource.declaration.syntax?.body.attributes.find(
    (each) => each.kind === 'attribute' && each.name.text === name,
  );
  const change = written ? replace(written.value, value) : addAttribute(resource, name, value);
  return change ? [{ title: `Give ${resource.ref} ${name} => ${value}`, changes: [change], cost, note }] : [];
}

function manage(path: string, ensure: string, { resource }: OrderNode, evidence: Evidence): Candidate[] {
  const { span, container } = resource.declaration;
  const statement = ownStatement(span, container, evidence);
  const declaration = `file { ${puppetLiteral(path)}: ensure => ${ensure} }`;
  return statement
    ? [
        {
          title: `Declare File[${path}], so that the purge spares it`,
          changes: [insertBefore(statement, declaration)],
          cost: 1,
        },
      ]
    : [];
}

/** `"a${secret}"` becomes `Sensitive("a${secret.unwrap}")`. */
function unwrapCandidates({ node, attribute }: Prediction, evidence: Evidence): Candidate[] {
  const assignment = ownAssignment(node.resource, attribute, evidence);
  const value = assignment?.syntax?.value;
  const isWrapped = value?.kind === 'call' && textOf(value.callee) === 'Sensitive';
  const string = isWrapped ? value.args[0] : value;
  if (!assignment || string?.kind !== 'interpolation') return [];
  const holdsSecret = (name: string): boolean =>
    assignment.inputs.some(
      (input) =>
        input.origin === 'variable' &&
        name.replace(/^.*::/, '') === input.name &&
        input.value instanceof Sensitive,
    );
  const changes = string.parts.flatMap((part): Change[] => {
    if (part.kind !== 'variable' || !holdsSecret(part.name)) return [];
    const hasBraces = /\$\{\s*$/.test(part.source.text.slice(string.start, part.start));
    return [hasBraces ? insertAt(part, part.end, '.unwrap') : replace(part, `\${${part.name}.unwrap}`)];
  });
  if (changes.length === 0) return [];
  const wrapping = isWrapped
    ? []
    : [insertAt(string, string.start, 'Sensitive('), insertAt(string, string.end, ')')];
  return [
    { title: 'Unwrap the value, and wrap the whole text', changes: [...wrapping, ...changes], cost: 1 },
  ];
}

function orderCandidates({ node, needs }: PredictionOf<'too-early'>, evidence: Evidence): Candidate[] {
  const opposed = linksOf(node.end.outgoing).flatMap((link) =>
    link.to === needs && link.reason.kind === 'mention' ? unrelate(link, link.reason, evidence) : [],
  );
  return opposed.length > 0 ? opposed : putBefore(needs.resource.ref, node, evidence);
}

export function predictionCandidates({ prediction }: Predicted, evidence: Evidence): Candidate[] {
  const own = ({ resource }: OrderNode): Resource => ownResource(resource, evidence);
  const titlesOf = (type: string): string[] =>
    evidence.graph.declared.flatMap((each) => (each.type === type ? each.title : []));
  switch (prediction.kind) {
    case 'missing-source':
      return [...sourceCandidates(prediction, evidence), ...dropSource(prediction.node)];
    case 'misaddressed':
      return respell(prediction, prediction.url, prediction.meant);
    case 'needs-shell':
      return setAttribute(prediction.node.resource, 'provider', 'shell', 1);
    case 'missing-schedule': {
      const known = [...titlesOf('Schedule'), 'hourly', 'daily', 'weekly', 'monthly'];
      return respell(prediction, prediction.name, closestName(prediction.name, known));
    }
    case 'no-target':
      return respell(prediction, prediction.target, closestName(prediction.target, titlesOf('Concat_file')));
    case 'bad-parent': {
      const { state, parent, folder, node } = prediction;
      if (state === 'purged') return manage(folder, 'directory', node, evidence);
      const hasText = ['content', 'source'].some((name) => parent.parameters.has(name));
      if (state === 'file') return hasText ? [] : setAttribute(parent.resource, 'ensure', 'directory', 1);
      return [];
    }
    case 'mixed-orders':
      return setAttribute(
        own(prediction.victim),
        'order',
        "'alpha'",
        2,
        "Orders are then compared as text, so '9' follows '10'.",
      );
    case 'not-executable': {
      const given = String(prediction.file.parameters.get('mode') ?? '0644');
      const mode = /^\d+$/.test(given)
        ? given.replace(/[46](?=\d{0,2}$)/g, (digit) => String(Number(digit) + 1))
        : `${given},u+x`;
      return setAttribute(prediction.file.resource, 'mode', `'${mode}'`, 1);
    }
    case 'refused-mode': {
      const mode = String(prediction.node.parameters.get('mode'));
      return respell(prediction, mode, respeltMode(mode));
    }
    case 'windows-permissions':
      return setAttribute(prediction.node.resource, 'source_permissions', 'ignore', 1);
    case 'wrapper-as-text':
      return prediction.wrapper === 'Sensitive' ? unwrapCandidates(prediction, evidence) : [];
    case 'overwritten':
      return setAttribute(
        own(prediction.file),
        'replace',
        'false',
        3,
        'Its text is then written only where the file is missing.',
      );
    case 'purged':
      // An empty marker would keep the command from ever running.
      return prediction.attribute ? [] : manage(prediction.path, 'file', prediction.node, evidence);
    case 'too-early':
      return orderCandidates(prediction, evidence);
    default:
      return [];
  }
}
