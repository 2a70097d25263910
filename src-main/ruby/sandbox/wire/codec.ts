import {
  Binary,
  ClassType,
  DEFAULT,
  Deferred,
  isPassedReference,
  referenceText,
  PuppetHash,
  PuppetRegexp,
  ResourceType,
  Sensitive,
  Timespan,
  Timestamp,
  typeToString,
  Uri,
  type Rich,
  type Type,
  type Value,
} from '../../../values';
import { Fields } from './fields';
import { malformed, readMarshal } from './marshal-reader';
import { type Tagged, type Tagger, writeMarshal } from './marshal-writer';

const reference = (type: string, title: string | undefined): Type =>
  type === 'Class' ? new ClassType(title) : new ResourceType(type, title);

export interface ValueHost {
  /** Picks hashes, such as the facts, that are sent once and cannot be changed. */
  isFrozen(hash: PuppetHash): boolean;
  /** Hears of each text that Ruby holds in the binary encoding. */
  onBinaryText?(text: string): void;
  /** Makes an instance of a data type that a module defines. */
  create(typeName: string, attributes: PuppetHash): Value;
}

/** Values to and from one interpreter. Its counterpart is `resources/ruby/catwalk/wire.rb`. */
export class Codec implements Tagger {
  /** Values that Ruby only holds by number, and hands back the same way. */
  private readonly held: Value[] = [];
  private readonly sent = new Map<PuppetHash, bigint>();

  constructor(private readonly host: ValueHost) {}

  encode(message: readonly (Value | Uint8Array)[]): Uint8Array {
    return writeMarshal(message, this);
  }

  decode(bytes: Buffer): Fields {
    return new Fields(
      readMarshal(
        bytes,
        (tagged) => this.revive(new Fields(tagged)),
        (text) => this.host.onBinaryText?.(text),
      ),
    );
  }

  hash(hash: PuppetHash): Tagged | undefined {
    if (!this.host.isFrozen(hash)) return undefined;
    const known = this.sent.get(hash);
    if (known !== undefined) return ['frozen', known];
    const handle = this.hold(hash);
    this.sent.set(hash, handle);
    return ['frozen', handle, this.encode([new PuppetHash(hash)])];
  }

  rich(value: Rich): Tagged {
    switch (value.kind) {
      case 'default':
        return ['default'];
      case 'sensitive':
        return ['sensitive', value.value];
      case 'regexp':
        return ['regexp', value.source];
      case 'binary':
        return ['binary', value.bytes];
      case 'deferred':
        return ['deferred', value.name, value.args];
      case 'timestamp':
      case 'timespan':
        return [value.kind, value.nanoseconds];
      case 'uri':
        return ['uri', value.text];
      case 'iterator':
        return ['iterator', [...value.elements()]];
      case 'semver':
      case 'semver-range':
        return [value.kind, this.hold(value)];
      case 'object':
        return ['object', this.hold(value), value.type.name, new PuppetHash(value.attributes)];
      default:
        return this.type(value);
    }
  }

  private type(type: Type): Tagged {
    const names =
      type.kind === 'Resource' ? [type.typeName, type.title] : type.kind === 'Class' ? [type.className] : [];
    return [
      'type',
      this.hold(type),
      type.kind,
      isPassedReference(type) ? referenceText(type) : typeToString(type),
      ...names,
    ];
  }

  private hold(value: Value): bigint {
    return BigInt(this.held.push(value) - 1);
  }

  private revive(fields: Fields): Value {
    const tag = fields.string();
    switch (tag) {
      case 'default':
        return DEFAULT;
      case 'sensitive':
        return new Sensitive(fields.value());
      case 'regexp':
        return new PuppetRegexp(fields.string());
      case 'binary':
        return new Binary(Buffer.from(fields.string(), 'base64'));
      case 'deferred':
        return new Deferred(fields.string(), fields.array());
      case 'timestamp':
        return new Timestamp(fields.integer());
      case 'timespan':
        return new Timespan(fields.integer());
      case 'uri':
        return new Uri(fields.string());
      case 'reference':
        return reference(fields.string(), fields.optional('string'));
      case 'new':
        return this.host.create(fields.string(), fields.hash());
      case 'held': {
        const value = this.held[Number(fields.integer())];
        if (value === undefined) throw malformed('an unknown value');
        return value;
      }
      default:
        throw malformed('an unknown tag');
    }
  }
}
