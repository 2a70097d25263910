import type { explainRequests } from '../../../src-shared/api/explain';
import type { Handlers, Local } from './handler';

export const explainHandlers: Handlers<typeof explainRequests & Local<'explain'>> = {
  'explain/resource': async ({ ref, ...at }, { codebase, signal }) =>
    codebase.run('explain/resource', { ...(await codebase.target(at)), ref }, { signal }),
  'explain/order': async ({ first, second, ...at }, { codebase, signal }) =>
    codebase.run('explain/order', { ...(await codebase.target(at)), first, second }, { signal }),
  'explain/simulate': async ({ change, fail, ...at }, { codebase, signal }) =>
    codebase.run('explain/simulation', { ...(await codebase.target(at)), change, fail }, { signal }),
  'explain/collectors': async (at, { codebase, signal }) =>
    codebase.run('explain/collectors', await codebase.target(at), { signal }),
  'explain/fixable': async ({ diagnostic, ...at }, { codebase, signal }) =>
    codebase.run('explain/fixable', { ...(await codebase.target(at)), diagnostic }, { signal }),
  'explain/fixes': async ({ diagnostic, ...at }, { codebase, signal }) =>
    codebase.run('explain/fixes', { ...(await codebase.target(at)), diagnostic }, { signal }),
  async 'explain/quote'({ rev, ...wanted }, { codebase }) {
    const { quote } = await import('../../engine/explain/quote');
    return quote(codebase, await codebase.plainSnapshot(rev), wanted);
  },
};
