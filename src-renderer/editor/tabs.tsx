import { useWorkbench } from '../store';
import { baseName, Button, Dialog, showDialog } from '../ui';
import { allDocuments, findDocument, loadDocument } from './documents/registry';
import { useEditor } from './editor-state';

/** A file that is only looked at takes the place of the last such file, so that browsing leaves no trail. */
export function addTab(path: string, { isPreview = false } = {}): void {
  const { tabs, previewTab } = useEditor.getState();
  if (tabs.includes(path)) return;
  if (isPreview && previewTab) {
    useEditor.setState({ tabs: tabs.map((tab) => (tab === previewTab ? path : tab)), previewTab: path });
  } else {
    useEditor.setState({ tabs: [...tabs, path], previewTab: isPreview ? path : previewTab });
  }
}

export function keepTab(path: string): void {
  addTab(path);
  if (useEditor.getState().previewTab === path) useEditor.setState({ previewTab: undefined });
}

export const activateTab = (path: string | undefined): void => useWorkbench.setState({ activeFile: path });

export function stepThroughTabs(step: 1 | -1): void {
  const { tabs } = useEditor.getState();
  const index = tabs.indexOf(useWorkbench.getState().activeFile ?? '');
  activateTab(tabs.at((index + step) % tabs.length));
}

/** Takes the tab away without asking. */
export function removeTab(path: string): void {
  const { tabs, previewTab } = useEditor.getState();
  const index = tabs.indexOf(path);
  if (useWorkbench.getState().activeFile === path) activateTab(tabs[index + 1] ?? tabs[index - 1]);
  useEditor.setState({
    tabs: tabs.filter((tab) => tab !== path),
    previewTab: previewTab === path ? undefined : previewTab,
  });
  releaseUnusedDocuments();
}

function releaseUnusedDocuments(): void {
  const { tabs } = useEditor.getState();
  for (const document of allDocuments()) {
    if (!tabs.includes(document.path) && !document.isUnsaved) document.dispose();
  }
}

/** Asks about unsaved edits first. False if the tab stays. */
export async function closeTab(path: string): Promise<boolean> {
  if (useWorkbench.getState().unsavedFiles.includes(path)) {
    const answer = await askAboutEdits(path);
    if (answer === undefined) return false;
    if (answer === 'discard') (await loadDocument(path)).buffer.discard();
    else if (!(await saveFile(path))) return false;
  }
  removeTab(path);
  return true;
}

export async function closeTabs(paths: readonly string[]): Promise<void> {
  for (const path of paths) if (!(await closeTab(path))) return;
}

/** Brings the file to the front if it has a collision, so that the user can settle that. */
export async function saveFile(path: string): Promise<boolean> {
  keepTab(path);
  const isSaved = (await findDocument(path)?.save()) ?? true;
  if (!isSaved) activateTab(path);
  return isSaved;
}

function askAboutEdits(path: string): Promise<'save' | 'discard' | undefined> {
  return showDialog<'save' | 'discard'>((close) => (
    <Dialog
      title={`Save ${baseName(path)}?`}
      onClose={close}
      footer={
        <>
          <Button onClick={() => close('discard')}>Discard edits</Button>
          <Button onClick={() => close()}>Cancel</Button>
          <Button data-autofocus variant="primary" onClick={() => close('save')}>
            Save
          </Button>
        </>
      }
    >
      <div>{path} has unsaved edits.</div>
    </Dialog>
  ));
}
