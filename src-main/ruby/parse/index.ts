/** What Ruby code says, by its syntax tree. */
export { callsIn, lineOfBareName } from './outline';
export { literalSettingsIn } from './literals';
export { bareNamesIn, placedErb, placedRuby, type PlacedRuby } from './placed';
export { erbFault, type SyntaxFault } from './erb-fault';
export { nodesBelow, parseRuby } from './prism';
export { providersIn } from './providers';
export { reachOf, type Reach } from './reach';
