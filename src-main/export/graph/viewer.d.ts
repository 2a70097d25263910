/** `src-renderer/graph/standalone/`, as `scripts/graph-viewer.ts` bundles it. */
declare module 'virtual:graph-viewer' {
  export const script: string;
  export const stylesheet: string;
}
