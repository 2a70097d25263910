import { selectResource } from '../store';
import { askForText, showDialog } from '../ui';

/** `path` is one on the chosen node, or a reference. */
export async function showContent(path: string): Promise<void> {
  const { ContentDialog } = await import('./content-dialog');
  await showDialog((close) => <ContentDialog path={path} onClose={close} />);
}

export async function showHistory(resource: string): Promise<void> {
  const { HistoryDialog } = await import('./history-dialog');
  await showDialog((close) => <HistoryDialog resource={resource} onClose={close} />);
}

const askForPath = (title: string, action: string): Promise<string | undefined> =>
  askForText({ title, action, label: 'Path on the node', hint: 'Such as /etc/ssh/sshd_config.' });

export async function askForContent(): Promise<void> {
  const path = await askForPath('Show a file as it lands on the node', 'Show');
  if (path) await showContent(path);
}

export async function askWhatManages(): Promise<void> {
  const path = await askForPath('Find what manages a path', 'Find');
  if (path) selectResource(path, 'link');
}
