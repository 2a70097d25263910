import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { Button } from './button';
import { Dialog } from './dialog';
import { Field, TextInput } from './fields';
import { messageOf } from '../../src-shared/failure';

interface OpenDialog {
  id: number;
  content: ReactNode;
  dismiss(): void;
}

const useDialogs = create<{ open: OpenDialog[] }>(() => ({ open: [] }));
let lastId = 0;

/** Shows a dialog from outside React, and settles with what it passes to `close`. */
export function showDialog<Answer = void>(
  render: (close: (answer?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  const id = ++lastId;
  return new Promise((resolve) => {
    const close = (answer?: Answer): void => {
      useDialogs.setState(({ open }) => ({ open: open.filter((dialog) => dialog.id !== id) }));
      resolve(answer);
    };
    const dialog = { id, content: render(close), dismiss: close };
    useDialogs.setState(({ open }) => ({ open: [...open, dialog] }));
  });
}

/** Closes every dialog as Cancel would. */
export function dismissDialogs(): void {
  for (const { dismiss } of useDialogs.getState().open) dismiss();
}

export function DialogHost(): ReactNode {
  return useDialogs((state) => state.open).map(({ id, content }) => <div key={id}>{content}</div>);
}

interface Question {
  title: string;
  message: ReactNode;
  action: string;
  danger?: boolean;
}

export async function askToConfirm({ title, message, action, danger }: Question): Promise<boolean> {
  const answer = await showDialog<boolean>((close) => (
    <Dialog
      title={title}
      onClose={close}
      footer={
        <>
          <Button data-autofocus={danger || undefined} onClick={() => close()}>
            Cancel
          </Button>
          <Button data-autofocus variant={danger ? 'danger' : 'primary'} onClick={() => close(true)}>
            {action}
          </Button>
        </>
      }
    >
      <div>{message}</div>
    </Dialog>
  ));
  return answer ?? false;
}

interface TextQuestion {
  title: string;
  label: string;
  action: string;
  initial?: string;
  hint?: ReactNode;
  /** Runs before the dialog closes. If it throws, the dialog stays and shows why. */
  submit?: (text: string) => unknown;
}

export const askForText = (question: TextQuestion): Promise<string | undefined> =>
  showDialog<string>((close) => <TextDialog {...question} close={close} />);

function TextDialog({
  title,
  label,
  action,
  initial = '',
  hint,
  submit,
  close,
}: TextQuestion & { close: (text?: string) => void }): ReactNode {
  const [text, setText] = useState(initial);
  const [error, setError] = useState<string>();
  const answer = text.trim();

  async function finish(): Promise<void> {
    if (!answer) return;
    try {
      await submit?.(answer);
      close(answer);
    } catch (failure) {
      setError(messageOf(failure));
    }
  }

  const footer = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button variant="primary" disabled={!answer} onClick={finish}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={close} footer={footer}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void finish();
        }}
      >
        <Field label={label} hint={hint} error={error}>
          <TextInput label={label} value={text} onChange={setText} />
        </Field>
      </form>
    </Dialog>
  );
}
