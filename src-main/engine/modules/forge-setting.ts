import { homePath } from '../../storage/home';
import { Store } from '../../storage/store';

const PUBLIC_FORGE = 'https://forgeapi.puppet.com';

const settings = (): Store<string> => new Store(homePath('settings'));

/** The user's own Forge. It is no setting of a codebase, which could then have the token sent anywhere. */
export const forgeAddress = (): string =>
  process.env.CATWALK_FORGE || settings().get('forge') || PUBLIC_FORGE;

/** An empty address goes back to the public Forge. */
export const setForgeAddress = (address: string): void => settings().set('forge', address);
