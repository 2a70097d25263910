export * from './actions';
export { recall, remember, useRemembered } from './memory';
export * from './state';
export * from './hooks';
