import { useWorkbench } from './state';

/** Keeps `theme`, and the page's colours, in step with the user's choice or else the system's. */
export function followTheme(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

  function apply(): void {
    const { themeChoice } = useWorkbench.getState();
    const systemTheme = systemIsDark.matches ? 'dark' : 'light';
    const theme = themeChoice === 'system' ? systemTheme : themeChoice;
    // The page first: whoever follows `theme` may read the new tokens from it.
    document.documentElement.dataset.theme = theme;
    useWorkbench.setState({ theme });
  }

  systemIsDark.addEventListener('change', apply);
  useWorkbench.subscribe((state, before) => state.themeChoice !== before.themeChoice && apply());
  apply();
}
