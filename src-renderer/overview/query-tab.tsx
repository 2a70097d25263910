import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Cell, QueryResult } from '../../src-shared/api/overview';
import { messageOf } from '../../src-shared/failure';
import { describeTables } from '../../src-shared/query-schema';
import { selectResource, useRemembered } from '../store';
import { Banner, Button, countOf, LinkButton, PanelBody } from '../ui';
import { BasisNote } from './basis-note';
import styles from './overview.module.css';
import { Card, Compiling, exploreNode, Rows } from './parts';
import { useFleetReport } from './use-fleet-report';

const EXAMPLES = [
  ['Which nodes have a package', 'Package[openssl]'],
  ['Everything below a folder', 'File[/etc/ssh/*]'],
  ['The commonest types', 'SELECT type, count(*) AS count FROM resources GROUP BY type ORDER BY count DESC'],
  [
    'Packages that follow the newest version',
    "SELECT node, ref FROM parameters WHERE name = 'ensure' AND value = 'latest'",
  ],
  [
    'Values that differ between nodes',
    'SELECT ref, name, count(DISTINCT json) AS variants FROM parameters GROUP BY ref, name HAVING variants > 1',
  ],
  ['Who reads a file', "SELECT node, path FROM files WHERE path LIKE '%/sshd_config%'"],
] as const;

export function QueryTab(): ReactNode {
  const [text, setText] = useRemembered('codebase', 'query', '');
  const [asked, setAsked] = useState('');
  const { value, error, loading, progress } = useFleetReport(
    'overview/query',
    asked.trim() ? { text: asked } : undefined,
  );
  function run(query: string): void {
    setText(query);
    setAsked(query);
  }
  return (
    <PanelBody aria-label="Query">
      <div className={styles.page}>
        <div className={styles.bar}>
          <textarea
            aria-label="Search or SQL"
            className={styles.query}
            placeholder="Package[openssl], a part of a title, or SQL"
            spellCheck={false}
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.shiftKey) return;
              event.preventDefault();
              run(text);
            }}
          />
          <Button variant="primary" icon={Play} onClick={() => run(text)}>
            Run
          </Button>
        </div>
        {error !== undefined && <Banner tone="danger">{messageOf(error)}</Banner>}
        {asked && loading ? <Compiling progress={progress} /> : value && <Results result={value} />}
        <Card title="Examples">
          <Rows items={EXAMPLES}>
            {([title, query]) => (
              <>
                <LinkButton onClick={() => run(query)}>{title}</LinkButton>
                <code className={`${styles.grow} ${styles.muted}`}>{query}</code>
              </>
            )}
          </Rows>
        </Card>
        <Card title="Tables">
          <Rows items={describeTables()}>{(table) => <code>{table}</code>}</Rows>
        </Card>
      </div>
    </PanelBody>
  );
}

const PAGE = 100;

function Results({ result: { basis, columns, rows, truncated } }: { result: QueryResult }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      <Card
        title={truncated ? `The first ${countOf(rows.length, 'row')}` : countOf(rows.length, 'row')}
        actions={
          rows.length > shown && (
            <Button onClick={() => setShown(shown + 4 * PAGE)}>Show more than {shown}</Button>
          )
        }
      >
        <div className={styles.results} tabIndex={0}>
          <table aria-label="Results">
            <thead>
              <tr>
                {columns.map((column, index) => (
                  <th key={index}>{column}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, shown).map((row, index) => (
                <tr key={index}>
                  {row.map((cell, at) => (
                    <td key={at}>
                      <CellText cell={cell} column={columns[at]} node={row[columns.indexOf('node')]} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </Card>
      <BasisNote basis={basis} />
    </>
  );
}

function CellText({
  cell,
  column = '',
  node,
}: {
  cell: Cell;
  column: string | undefined;
  node: Cell | undefined;
}): ReactNode {
  if (
    typeof cell !== 'string' ||
    typeof node !== 'string' ||
    !['node', 'ref', 'source', 'target'].includes(column)
  )
    return cell;
  function open(name: string, ref: string): void {
    exploreNode(name);
    if (column !== 'node') selectResource(ref, 'link');
  }
  return <LinkButton onClick={() => open(node, cell)}>{cell}</LinkButton>;
}
