/** Puts the messages of one run together. */
import type { Ref } from '../../../src-shared/diagnostic';
import { missingAccountIn, type RecordedResource, type RecordedRun } from '../../../src-shared/runs/record';
import type { Entry } from './entries';
import { eventOf, newsOf, placesIn, stopOf } from './phrases';
import { refsIn, speakerOf } from './sources';

export const hasFailed = ({ stops, resources, accountErrors }: RecordedRun): boolean =>
  stops.length + accountErrors.length > 0 ||
  resources.some(({ failure, skipped }) => failure ?? skipped === 'for-a-failure');

/** Something in it was understood. */
export const isTelling = (run: RecordedRun): boolean =>
  run.isFinished || run.resources.length > 0 || hasFailed(run);

/** How far back a resource's message is looked for, which Puppet first logs without saying whose it is. */
const ECHO_DISTANCE = 40;

export class Recorder {
  readonly run: RecordedRun;
  /** The run is over, one way or another. */
  hasEnded = false;
  private readonly byRef = new Map<Ref, RecordedResource>();
  private readonly unread: Entry[] = [];

  constructor(input: string) {
    this.run = {
      input,
      isFinished: false,
      listsAll: false,
      stops: [],
      resources: [],
      accountErrors: [],
      unread: [],
    };
  }

  resource(ref: Ref): RecordedResource {
    let resource = this.byRef.get(ref);
    if (!resource) {
      this.byRef.set(ref, (resource = { ref, changes: [], output: [] }));
      this.run.resources.push(resource);
    }
    return resource;
  }

  take(given: Entry): void {
    const entry = { ...given, message: given.message.trimEnd() };
    const speaker = entry.source === undefined ? undefined : speakerOf(entry.source);
    const isUnderstood = speaker ? this.takeEvent(entry, speaker) : this.takeNews(entry);
    if (!isUnderstood && entry.level !== 'info' && entry.message !== '') this.unread.push(entry);
  }

  finish(): RecordedRun {
    const ofAccounts = new Set(this.unread.filter(({ message }) => missingAccountIn(message)));
    this.run.accountErrors = [...ofAccounts].map(({ message }) => ({
      message: message.replace(/\n.*/s, ''),
      line: placesIn(message).at(-1)?.line,
    }));
    this.run.unread = this.unread
      .filter((entry) => !ofAccounts.has(entry))
      .map(({ line, level, message }) => ({
        input: this.run.input,
        line,
        ...((level === 'error' || level === 'warning') && { message: message.split('\n', 1)[0] }),
      }));
    return this.run;
  }

  private takeNews({ level, message }: Entry): boolean {
    const { run } = this;
    const news = newsOf(message);
    if (news) {
      run.node = news.node ?? run.node;
      run.environment = news.environment ?? run.environment;
      run.version = news.version ?? run.version;
      run.isFinished ||= news.moment === 'finish';
      this.hasEnded ||= news.moment === 'finish' || news.moment === 'abort';
      return true;
    }
    // Syslog gives each line of a cycle as a message of its own.
    const last = run.stops.at(-1);
    if (last?.kind === 'cycle' && /^\(.* => .*\)/.test(message)) {
      last.message += `\n${message.replace(/\\nTry .*/, '')}`;
      last.refs.push(...refsIn(message));
      return true;
    }
    const found = stopOf({ level, message });
    if (!found) return false;
    const { node, ...stop } = found;
    run.node ??= node;
    if (last?.message !== stop.message) run.stops.push(stop);
    return true;
  }

  private takeEvent(entry: Entry, { ref, attribute }: { ref: Ref; attribute?: string }): boolean {
    const event = eventOf(entry, ref, attribute);
    if (!event || event.kind === 'routine') return event !== undefined;
    // A container only passes on what happens inside it, and fetching plugins is no part of the catalog.
    const isAside = /^(Class|Stage|Node)\[/.test(ref) || (!entry.source?.includes('Stage[') && isPlugin(ref));
    if (event.kind === 'skipped' && event.failed) this.resource(event.failed).failure ??= {};
    if (isAside) return event.kind !== 'failed';
    const resource = this.resource(ref);
    this.dropEchoes(entry.message);
    switch (event.kind) {
      case 'failed':
        if (resource.failure?.reason === undefined) resource.failure = { reason: event.reason, attribute };
        resource.place ??= event.reason.includes('Could not set') ? placesIn(event.reason).at(-1) : undefined;
        break;
      case 'skipped':
        resource.skipped = 'for-a-failure';
        break;
      case 'changed':
        resource.changes.push({ attribute: attribute ?? '', to: event.to });
        break;
      case 'output':
        resource.output.push(entry.message);
        break;
      case 'timed':
        resource.seconds = event.seconds;
        break;
      case 'pending':
        resource.isPending = true;
        break;
      case 'refreshed':
        resource.isRefreshed = true;
    }
    return true;
  }

  private dropEchoes(message: string): void {
    const recent = this.unread.splice(-ECHO_DISTANCE);
    const isEcho = (entry: Entry): boolean =>
      entry.source === undefined && message.includes(entry.message.split('\n', 1)[0] ?? '');
    this.unread.push(...recent.filter((entry) => !isEcho(entry)));
  }
}

const isPlugin = (ref: Ref): boolean =>
  /^File\[.*\/(?:cache|puppet)\/(?:lib|facts\.d|locales)[/\]]/.test(ref);
