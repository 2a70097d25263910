import { useState, type ComponentProps, type ReactNode } from 'react';
import { Button, toastError } from '../ui';

type ActionButtonProps = Omit<ComponentProps<typeof Button>, 'onClick' | 'busy'> & {
  run: () => Promise<unknown>;
};

/** A button that is busy until its work is done, and shows why if that fails. */
export function ActionButton({ run, ...rest }: ActionButtonProps): ReactNode {
  const [busy, setBusy] = useState(false);
  function start(): void {
    setBusy(true);
    run()
      .catch(toastError)
      .finally(() => setBusy(false));
  }
  return <Button {...rest} busy={busy} onClick={start} />;
}
