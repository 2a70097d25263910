/** What Ruby code says, by its syntax tree. */
export { callsIn, lineOfBareName } from './outline';
export { integerOf, literalSettingsIn } from './literals';
export { bareNamesIn, placedErb, placedRuby, type PlacedRuby } from './placed';
export { erbFault, type SyntaxFault } from './erb-fault';
export { nodesBelow, type ParsedRuby, parseRuby } from './prism';
export { providersIn } from './providers';
export { reachIn, reachOf, type Reach, statementsOfTemplate } from './reach';
export { stringArgument, variableAskedBy } from './scope-reads';
export { signatureTypesIn } from './signatures';
