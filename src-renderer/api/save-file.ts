import { toast } from '../ui/toast';
import { call, isElectron } from './index';

const DOWNLOAD_KEPT_MS = 60_000;

/** Through the native save dialog in Electron, and as a download in a browser. */
export async function saveFile(
  name: string,
  content: string,
  encoding: 'utf8' | 'base64' = 'utf8',
): Promise<void> {
  if (isElectron) {
    const path = await call('host/save-file', { name, content, encoding });
    if (path) toast(`Saved ${path}`, { tone: 'success' });
    return;
  }
  const bytes =
    encoding === 'base64' ? Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)) : content;
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
}
