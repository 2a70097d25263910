import { settingsRequests } from './settings';

export const overviewRequests = { ...settingsRequests };
