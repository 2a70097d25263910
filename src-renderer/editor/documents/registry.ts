/** The documents in memory. They outlive the editor's pane, which may be put away. */
import { FailureError } from '../../../src-shared/failure';
import { call } from '../../api';
import type { monaco } from '../monaco/setup';
import { Document, readFile, uriOf } from './document';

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
  const key = uriOf(path, rev).toString();
  const pending = loading.get(key) ?? create(key, path, rev, mayBeNew).finally(() => loading.delete(key));
  loading.set(key, pending);
  return pending;
}

async function create(
  key: string,
  path: string,
  rev: string | undefined,
  mayBeNew: boolean,
): Promise<Document> {
  const [file, drafts] = await Promise.all([readFile(path, rev), rev ? [] : call('drafts/list', {})]);
  const draft = drafts.find((candidate) => candidate.path === path);
  if (!file && !draft && !mayBeNew) {
    throw new FailureError('no-such-file', `There is no ${path}${rev ? ` in ${rev}` : ''}.`);
  }
  const document = new Document(path, rev, file, draft);
  documents.set(key, document);
  return document;
}
