import { ChevronDown, ChevronRight } from 'lucide-react';
import { createContext, Fragment, use, useEffect, useRef, useState, type ReactNode } from 'react';
import type { Block, Inline, Section, Table, Words } from '../../src-shared/pages/page';
import { chooseNode, openPlace, selectResource, useWorkbench } from '../store';
import { Badge, Banner, Breakable, LinkButton } from '../ui';
import styles from './questions.module.css';

/** The section that a link last led to. A new object for each click, so that the second is noticed too. */
const Followed = createContext<[{ id: string } | undefined, (target: { id: string }) => void]>([
  undefined,
  () => {},
]);

/** The map and the graphs have places of their own in the window. */
const isShown = (block: Block): boolean =>
  block.kind === 'section' ? block.blocks.some(isShown) : block.kind !== 'map' && block.kind !== 'picture';

export function PageView({ blocks }: { blocks: readonly Block[] }): ReactNode {
  const followed = useState<{ id: string }>();
  return (
    <Followed value={followed}>
      <div className={styles.blocks}>
        <Blocks blocks={blocks} />
      </div>
    </Followed>
  );
}

function Blocks({ blocks }: { blocks: readonly Block[] }): ReactNode {
  return blocks.filter(isShown).map((block, index) => {
    if (block.kind === 'section') return <Part key={`${index} ${block.title}`} section={block} />;
    if (block.kind === 'table') return <Rows key={index} table={block} />;
    if (block.kind !== 'paragraph') return null;
    const sentence = <Sentence words={block.words} />;
    return block.tone === 'warning' ? (
      <Banner key={index} tone="warning">
        {sentence}
      </Banner>
    ) : (
      <p key={index} className={block.tone && styles.quiet}>
        {sentence}
      </p>
    );
  });
}

function Part({ section: { title, id, count, isFolded, blocks } }: { section: Section }): ReactNode {
  const [target] = use(Followed);
  // A chapter can be long, so of those that a table of contents would list, only the plain lists start open.
  const startsOpen = !isFolded && (id === undefined || count !== undefined);
  const [choice, setChoice] = useState({ isOpen: startsOpen, target });
  const isTarget = id !== undefined && target?.id === id;
  if (choice.target !== target) setChoice({ isOpen: choice.isOpen || isTarget, target });
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isTarget) element.current?.scrollIntoView();
  }, [isTarget, target]);
  const Chevron = choice.isOpen ? ChevronDown : ChevronRight;
  return (
    <section ref={element} role="group" aria-label={title} className={styles.part}>
      <h2>
        <button
          type="button"
          aria-expanded={choice.isOpen}
          onClick={() => setChoice({ isOpen: !choice.isOpen, target })}
        >
          <Chevron size={13} />
          {title}
          {count !== undefined && <Badge>{count.toLocaleString('en')}</Badge>}
        </button>
      </h2>
      {choice.isOpen && (
        <div className={styles.blocks}>
          <Blocks blocks={blocks} />
        </div>
      )}
    </section>
  );
}

const FIRST_ROWS = 40;

function Rows({ table: { columns, rows } }: { table: Table }): ReactNode {
  const [shown, setShown] = useState(FIRST_ROWS);
  return (
    <>
      <table className={styles.table}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>
                  <Sentence words={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <p>
          <LinkButton onClick={() => setShown(shown + 200)}>
            Show more ({(rows.length - shown).toLocaleString('en')} left)
          </LinkButton>
        </p>
      )}
    </>
  );
}

function Sentence({ words }: { words: Words }): ReactNode {
  return words.map((word, index) => (
    <Fragment key={index}>{typeof word === 'string' ? word : <Word word={word} />}</Fragment>
  ));
}

function Word({ word }: { word: Exclude<Inline, string> }): ReactNode {
  const [, follow] = use(Followed);
  const text = <Breakable text={word.text} />;
  function inspect(node: string, ref: string): void {
    // The stand-in for a class that no node has is not one of the codebase's nodes.
    if (!useWorkbench.getState().nodes?.includes(node)) return;
    chooseNode(node);
    selectResource(ref, 'link');
  }
  switch (word.kind) {
    case 'code':
      return <code>{text}</code>;
    case 'link':
      return <LinkButton onClick={() => follow({ id: word.id })}>{text}</LinkButton>;
    case 'place':
      return <LinkButton onClick={() => openPlace(word.place)}>{text}</LinkButton>;
    case 'resource':
      return (
        <LinkButton
          className={styles.resource}
          onClick={() => inspect(word.node, word.ref.replace(/^@@/, ''))}
        >
          {text}
        </LinkButton>
      );
  }
}
