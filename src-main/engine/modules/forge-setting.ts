import type { Home } from '../../storage/home';
import type { Store } from '../../storage/store';

const PUBLIC_FORGE = 'https://forgeapi.puppet.com';

const settings = (home: Home): Store<string> => home.store('settings');

/** The user's own Forge. It is no setting of a codebase, which could then have the token sent anywhere. */
export const chosenForge = (home: Home): string | undefined =>
  process.env.CATWALK_FORGE || settings(home).get('forge') || undefined;

export const forgeAddress = (home: Home): string => chosenForge(home) ?? PUBLIC_FORGE;

/** An empty address goes back to the public Forge. */
export const setForgeAddress = (home: Home, address: string): void => settings(home).set('forge', address);
