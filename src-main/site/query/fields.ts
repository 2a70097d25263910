import type { Json } from '../../../src-shared/catalog';
import { closestName, didYouMean } from '../../../src-shared/closest-name';
import { writeJson } from '../../../src-shared/json';
import type { Entity, FieldType, Row } from './entities';
import { Refusal, Unsupported } from './errors';
import { valueAt, type Step } from './jsonb';

export interface Field {
  /** As the query has it, which is also its key in a row. */
  readonly text: string;
  /** The entity's field that it is, or leads into. */
  readonly root: string;
  /** That of the root. */
  readonly type: FieldType;
  readonly path: readonly Step[];
  /** Some step is a `match("…")`. PuppetDB then takes every step for a regular expression. */
  readonly isPattern: boolean;
}

const STEP = /\.(?:match\("(.*[^\\])"\)|"(.*?[^\\])"|([^.]+))(?=\.|$)/gsy;

/** Throws `Refusal`. */
export function fieldOf(entity: Entity, text: Json | undefined): Field {
  if (typeof text !== 'string') throw new Refusal(`${writeJson(text ?? null)} is not a field`);
  const [root = ''] = text.split('.');
  const type = Object.hasOwn(entity.fields, root) ? entity.fields[root] : undefined;
  const steps = [...text.slice(root.length).matchAll(STEP)];
  const isWhole = root + steps.map(([step]) => step).join('') === text;
  if (!type || !isWhole || (steps.length > 0 && type !== 'document')) {
    const advice = didYouMean(closestName(text, Object.keys(entity.fields)));
    throw new Refusal(`${entity.name} has no field '${text}'${advice && `.${advice}`}`);
  }
  const path = steps.flatMap(([, pattern, quoted, plain]): Step[] => {
    const name = quoted ?? plain;
    const [, indexed, index] = /^(.+)\[(\d+)\]$/s.exec(name ?? '') ?? [];
    return indexed === undefined ? [name ?? pattern ?? ''] : [indexed, Number(index)];
  });
  return { text, root, type, path, isPattern: steps.some(([, pattern]) => pattern !== undefined) };
}

export const hasIndex = ({ path }: Field): boolean => path.some((step) => typeof step === 'number');

export const valueIn = ({ fields }: Row, { root, path }: Field): Json | undefined =>
  valueAt(fields[root], path);

/** For forms on which PuppetDB's behaviour is an accident. */
export const oddity = (clause: Json): Unsupported => new Unsupported(`the clause ${writeJson(clause)}`);
