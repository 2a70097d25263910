import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type CSSProperties, type ReactNode } from 'react';
import { splitRef } from '../../src-shared/catalog';
import type {
  AssignmentExplanation,
  ParameterHistory,
  ResourceExplanation,
} from '../../src-shared/explanation';
import { lookUp } from '../store';
import { Badge, LinkButton, Prose, RelatedList, SearchField, Truncated } from '../ui';
import styles from './parameters.module.css';

/** About as much as fits beside a name. */
const SHORT_VALUE = 12;

/** A module's define can have hundreds, nearly all defaults, which come last. */
const FIRST_SHOWN = 12;

export function Parameters({ resource: { ref, parameters } }: { resource: ResourceExplanation }): ReactNode {
  const [query, setQuery] = useState('');
  const [showsAll, setShowsAll] = useState(false);
  if (parameters.length === 0) return <p className={styles.none}>None are set.</p>;
  const { type, title } = splitRef(ref);
  const ofClass = type === 'Class' ? title.toLowerCase() : undefined;
  const matches = parameters.filter(({ name }) => name.includes(query.trim().toLowerCase()));
  const shown = showsAll ? matches : matches.slice(0, FIRST_SHOWN);
  const longestName = Math.max(0, ...shown.map(({ name }) => name.length));
  return (
    <>
      {(parameters.length > FIRST_SHOWN || query) && (
        <SearchField className={styles.filter} label="Filter parameters" value={query} onChange={setQuery} />
      )}
      <ul className={styles.parameters} style={{ '--name-width': `${longestName}ch` } as CSSProperties}>
        {shown.map((parameter) => (
          <Parameter key={parameter.name} parameter={parameter} ofClass={ofClass} />
        ))}
      </ul>
      {matches.length === 0 && <p className={styles.none}>None matches.</p>}
      {shown.length < matches.length && (
        <LinkButton className={styles.more} onClick={() => setShowsAll(true)}>
          Show {matches.length - shown.length} more
        </LinkButton>
      )}
    </>
  );
}

function Parameter({ parameter, ofClass }: { parameter: ParameterHistory; ofClass?: string }): ReactNode {
  const { name, value, text, assignments } = parameter;
  // A class's parameter is looked up even when Hiera has no answer, and that trace says where one could go.
  const hieraKey = parameter.hieraKey ?? (ofClass && `${ofClass}::${name}`);
  const [open, setOpen] = useState(false);
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        title="Where did this value come from?"
        className={styles.summary}
        onClick={() => setOpen(!open)}
      >
        <Chevron size={12} />
        <Truncated className={styles.name} title={name}>
          {name}
        </Truncated>
        <Truncated className={styles.value}>{value}</Truncated>
        {assignments.some(({ replaced }) => replaced) && <Badge tone="warning">overridden</Badge>}
      </button>
      {open && (
        <div className={styles.history}>
          {(text || value.length > SHORT_VALUE) && <pre tabIndex={0}>{text ?? value}</pre>}
          {assignments.map((assignment, index) => (
            <Assignment key={index} assignment={assignment} showsValue={assignments.length > 1} />
          ))}
          {hieraKey && <LinkButton onClick={() => lookUp(hieraKey)}>Trace {hieraKey} in Hiera</LinkButton>}
        </div>
      )}
    </li>
  );
}

function Assignment({
  assignment,
  showsValue,
}: {
  assignment: AssignmentExplanation;
  showsValue: boolean;
}): ReactNode {
  const { value, replaced, message, sources } = assignment;
  return (
    <div className={styles.assignment}>
      {showsValue && (
        <Truncated title={value} className={styles.given}>
          {replaced ? <del>{value}</del> : value}
        </Truncated>
      )}
      <p>
        <Prose text={message} places={[assignment]} />
      </p>
      <RelatedList items={sources} chain />
    </div>
  );
}
