/** The functions and resource types that Puppet has without any module. */
export { builtinNames, findBuiltin } from './functions';
export {
  acceptsAttribute,
  coreType,
  coreTypes,
  isRelationshipParameter,
  type MachineQuestion,
  METAPARAMETERS,
  RELATIONSHIP_PARAMETERS,
  type RelationshipKind,
  type ResourceType,
  trimSlashes,
  type TypeCode,
  type TypeInterpreter,
  type TypeRequest,
} from './resource-types';
