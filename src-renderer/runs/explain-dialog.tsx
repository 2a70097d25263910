import { Database, FileUp } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { RunInput } from '../../src-shared/api/runs';
import { failureOf } from '../../src-shared/failure';
import { call } from '../api';
import { base64Of } from '../api/read-file';
import { chooseNode, showBottomTab, showPane, useWorkbench } from '../store';
import { Button, Dialog, showDialog } from '../ui';
import styles from './runs.module.css';

export const askForRun = (): unknown => showDialog((close) => <ExplainDialog onClose={close} />);

const inputOf = async (file: File): Promise<RunInput> => ({ name: file.name, base64: await base64Of(file) });

function ExplainDialog({ onClose }: { onClose: () => void }): ReactNode {
  const chosen = useWorkbench((state) => state.node);
  const [text, setText] = useState('');
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<{ message: string; isOfNode: boolean; inputs: RunInput[] }>();
  const chooser = useRef<HTMLInputElement>(null);
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function explain(given: RunInput[] | Promise<RunInput[]>, node?: string): Promise<void> {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    let inputs: RunInput[] = [];
    setBusy(true);
    try {
      inputs = await given;
      const runs = await call('runs/explain', { inputs, node, rev: useWorkbench.getState().rev }, { signal });
      const shown = runs.find((run) => run.node === chosen) ?? runs[0];
      if (!shown) throw new Error("No node's latest run failed.");
      chooseNode(shown.node);
      useWorkbench.setState({
        realRun: { inputs, nodes: runs.map((run) => run.node), choice: shown.choice },
      });
      showBottomTab('real-run');
      showPane('graph');
      onClose();
    } catch (failure) {
      if (signal.aborted) return;
      const { code, message } = failureOf(failure);
      setError({ message, isOfNode: code === 'unknown-node', inputs });
      setBusy(false);
    }
  }

  return (
    <Dialog
      title="Explain a run"
      width={760}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            busy={isBusy}
            disabled={text.trim() === ''}
            onClick={() => explain([{ name: 'the pasted text', text }])}
          >
            Explain
          </Button>
        </>
      }
    >
      <div className={styles.form}>
        <textarea
          aria-label="An error or a log"
          data-autofocus
          className={styles.paste}
          placeholder="Paste an error, or the log of one run or several. It is not stored."
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <div className={styles.sources}>
          <Button icon={FileUp} disabled={isBusy} onClick={() => chooser.current?.click()}>
            Open logs or reports…
          </Button>
          <Button icon={Database} disabled={isBusy} onClick={() => explain([])}>
            The imported site&apos;s failures
          </Button>
          <input
            ref={chooser}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              void explain(Promise.all([...(target.files ?? [])].map(inputOf)));
              target.value = '';
            }}
          />
        </div>
        {error && (
          <p role="alert" className={styles.error}>
            {error.message}
          </p>
        )}
        {error?.isOfNode && chosen !== undefined && (
          <div>
            <Button disabled={isBusy} onClick={() => explain(error.inputs, chosen)}>
              Explain it for {chosen}
            </Button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
