/** Answers about one compiled node. */
export { managedName } from '../diff/pairing';
export { explainCollectors } from './collectors';
export { inventoryOf, type ClassNote, type Inventory } from './describe/inventory';
export { nodeNamed, noSuchResource } from './find';
export { Footprint } from './history/footprint';
export {
  ABSENT,
  changesBetween,
  excerptOf,
  secretParametersOf,
  type Excerpt,
} from './history/resource-change';
export { landedFile } from './landed-file';
export { lookupsOf } from './lookups';
export { explainOrder } from './order';
export { explainResource } from './resource';
export { simulate, type Scenario } from './simulate';
export { entriesOf } from './uses/data-entries';
export { deletionOf, notDeletable } from './uses/deletion';
export { UseFinder, type NodeUses } from './uses/node-uses';
export { thingsNamed } from './uses/things';
export { servedTo, WrittenCatalog } from './written';
