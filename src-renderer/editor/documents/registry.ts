/** The documents in memory. They outlive the editor's pane, which may be put away. */
import { CANCELLED, FailureError } from '../../../src-shared/failure';
import { api } from '../../api';
import { outbox } from '../../store/unsent-drafts';
import type { monaco } from '../monaco/setup';
import { Document, uriOf } from './document';
import { FileBuffer, type FileAddress } from './file-buffer';

const documents = new Map<string, Document>();
const loading = new Map<string, Promise<Document>>();

export function allDocuments(): Document[] {
  for (const [key, document] of documents) if (document.model.isDisposed()) documents.delete(key);
  return [...documents.values()];
}

export function documentAt(uri: monaco.Uri): Document | undefined {
  const document = documents.get(uri.toString());
  return document?.model.isDisposed() ? undefined : document;
}

export const findDocument = (path: string, rev?: string): Document | undefined =>
  documentAt(uriOf(path, rev));

/** With its draft, if it has one. `mayBeNew` gives an empty document where there is no file. */
export function loadDocument(path: string, rev?: string, { mayBeNew = false } = {}): Promise<Document> {
  const known = findDocument(path, rev);
  if (known) return Promise.resolve(known);
  const address = { root: api.root ?? '', path, rev };
  const key = JSON.stringify(address);
  const pending = loading.get(key) ?? create(address, mayBeNew).finally(() => loading.delete(key));
  loading.set(key, pending);
  return pending;
}

async function create(address: FileAddress, mayBeNew: boolean): Promise<Document> {
  const { root, path, rev } = address;
  const buffer = new FileBuffer(address, { api, outbox });
  const exists = await buffer.refresh();
  if (root !== api.root) throw new FailureError(CANCELLED.code, CANCELLED.message);
  if (!exists && !mayBeNew) {
    throw new FailureError('no-such-file', `There is no ${path}${rev ? ` in ${rev}` : ''}.`);
  }
  const document = new Document(buffer);
  documents.set(uriOf(path, rev).toString(), document);
  return document;
}
