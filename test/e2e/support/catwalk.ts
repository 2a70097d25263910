import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';
import type { Door } from './door';

/** What a user does in the window, in the user's words. */
export class Catwalk {
  constructor(
    readonly page: Page,
    readonly door: Door,
  ) {}

  /** At the welcome screen, or with a folder open. Called again, it restarts Catwalk with the same home. */
  async start(folder?: string, env?: Record<string, string>) {
    await this.door.start(folder, env);
    await expect(this.page.getByRole('main')).toBeVisible();
  }

  /** Opens these files as a codebase, and gives its folder. */
  async open(files: Record<string, string>) {
    const root = await this.door.write(files);
    await this.start(root);
    return root;
  }

  async openExample() {
    await this.start();
    await this.page.getByRole('button', { name: /bookshop/ }).click();
    await expect(this.page.getByRole('tablist', { name: 'Views' })).toBeVisible();
  }

  panel(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  get statusBar() {
    return this.page.getByRole('contentinfo');
  }

  async showView(name: 'Overview' | 'Explore' | 'Compare' | 'Modules' | 'Upgrade') {
    await this.page.getByRole('tablist', { name: 'Views' }).getByRole('tab', { name }).click();
  }

  async showSidebar(name: 'Files' | 'Nodes' | 'Catalog' | 'Search') {
    await this.showView('Explore');
    await this.panel('Sidebar').getByRole('tab', { name }).click();
  }

  /** Chooses from a `Picker`, known by its label. */
  async pick(label: string, choice: string) {
    await this.page
      .getByRole('button', { name: new RegExp(`^${label}: `) })
      .first()
      .click();
    await this.choose(choice);
  }

  async chooseNode(node: string) {
    await this.pick('Node', node);
    await this.compiled();
  }

  /** `path` may end in `:line`. */
  async openFile(path: string) {
    await this.goTo(path);
  }

  async selectResource(ref: string) {
    await this.compiled();
    await this.goTo(`@${ref}`);
  }

  async runCommand(title: string) {
    await this.goTo(`>${title}`);
  }

  /** Clicks something that saves a file, and gives the file's text. */
  async saveWith(control: Locator) {
    return (await this.door.savedBy(() => control.click())).toString();
  }

  async compiled() {
    await expect(this.statusBar).toContainText('Compiled in');
  }

  /** What axe-core finds serious or critical on the screen, as readable lines. */
  async accessibilityFaults() {
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`),
      );
  }

  private async goTo(query: string) {
    await expect(this.statusBar).toBeVisible();
    await this.page.keyboard.press('ControlOrMeta+p');
    await this.choose(query);
  }

  private async choose(query: string) {
    const field = this.page.locator('input[role=combobox]:focus');
    await field.fill(query);
    await expect(field).toHaveAttribute('aria-activedescendant');
    await field.press('Enter');
  }
}
