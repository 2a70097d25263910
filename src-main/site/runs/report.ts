/** Reports as an agent saves them, in YAML or JSON, and as PuppetDB gives them. */
import { parseDocument } from 'yaml';
import { FailureError, messageOf } from '../../../src-shared/failure';
import type { RecordedResource, RecordedRun } from '../../../src-shared/runs/record';
import { entryOf } from './entries';
import { eventOf } from './phrases';
import { Recorder } from './recorder';
import { capitalized } from './sources';

type Fields = Readonly<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};

/** From a list or a hash. PuppetDB wraps a list in `{href, data}`. */
function rowsOf(value: unknown): Fields[] {
  const fields = fieldsOf(value);
  return Object.values('href' in fields || 'data' in fields ? fieldsOf(fields.data) : fields).map(fieldsOf);
}

const textOf = (value: unknown): string | undefined =>
  ['string', 'number', 'boolean'].includes(typeof value) && value !== '' ? String(value) : undefined;

const isTrue = (value: unknown): boolean => textOf(value) === 'true';

const badRun = (message: string): FailureError => new FailureError('bad-run', message);

/** The failsafe schema knows only strings, lists and hashes, so a tag such as `!ruby/object` is no more than a name. */
function readYaml(text: string): unknown {
  const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false });
  if (document.errors[0]) throw new Error(document.errors[0].message.replace(/:\n.*/s, ''));
  // An alias shares its value and is never expanded, since nothing here reads deeper than an event.
  return document.toJS({ maxAliasCount: -1 });
}

function documentsIn(input: string, text: string): unknown[] | undefined {
  const start = text.slice(0, 2000).trimStart();
  const isJson = /^\[?\s*\{/.test(start) && /"(?:resource_statuses|resource_events)"/.test(text);
  const isYaml = /^--- .*Puppet::Transaction::Report/m.test(start) || /^ {0,2}resource_statuses:/m.test(text);
  if (/^---\s+version:\s+config:/.test(start))
    throw badRun(`${input} is a run's summary, which names no resource. Give last_run_report.yaml.`);
  try {
    if (isJson) return [JSON.parse(text) as unknown].flat();
    return isYaml ? text.split(/^(?=--- )/m).map(readYaml) : undefined;
  } catch (error) {
    const reason = isJson ? 'it is not well-formed JSON' : messageOf(error);
    throw badRun(`The report in ${input} is damaged or cut short: ${reason}.`);
  }
}

/** The logs have told most of this already, unless the agent's `log_level` kept them out. */
function takeEvent(resource: RecordedResource, event: Fields): void {
  const [attribute, message = ''] = [textOf(event.property), textOf(event.message)];
  const status = textOf(event.status);
  const meaning = eventOf(
    { level: status === 'failure' ? 'error' : 'notice', message },
    resource.ref,
    attribute,
  );
  if (status === 'noop') resource.isPending = true;
  else if (status === 'skipped') resource.skipped ??= 'for-any-reason';
  else if (meaning?.kind === 'failed' && resource.failure?.reason === undefined)
    resource.failure = { reason: meaning.reason || undefined, attribute };
  else if (
    status === 'success' &&
    attribute &&
    !resource.changes.some((each) => each.attribute === attribute)
  )
    resource.changes.push({ attribute, to: meaning?.kind === 'changed' ? meaning.to : undefined });
}

function takeStatus(recorder: Recorder, ref: string, status: Fields, events: readonly Fields[]): void {
  const resource = recorder.resource(capitalized(ref));
  const [file, line] = [textOf(status.file), Number(textOf(status.line))];
  if (file && line) resource.place = { file, line };
  resource.seconds = Number(textOf(status.evaluation_time)) || resource.seconds;
  if (isTrue(status.skipped)) resource.skipped ??= 'for-any-reason';
  if (events.some(({ message }) => message === 'resource is part of a dependency cycle')) return;
  if (isTrue(status.failed) || isTrue(status.failed_to_restart)) resource.failure ??= {};
  for (const event of events) takeEvent(resource, event);
}

function runOf(input: string, report: Fields): RecordedRun {
  const recorder = new Recorder(input);
  for (const { level, source, message } of rowsOf(report.logs))
    recorder.take(entryOf(textOf(level) ?? '', textOf(source) ?? 'Puppet', textOf(message) ?? ''));
  const statuses = Object.entries(fieldsOf(report.resource_statuses));
  for (const [ref, status] of statuses)
    takeStatus(recorder, ref, fieldsOf(status), rowsOf(fieldsOf(status).events));
  for (const event of rowsOf(report.resource_events))
    takeStatus(recorder, `${textOf(event.resource_type)}[${textOf(event.resource_title)}]`, event, [event]);
  const run = recorder.finish();
  const hasStopped =
    run.stops.some(({ kind }) => kind !== 'compile') || textOf(report.transaction_completed) === 'false';
  const isFinished = run.isFinished || (!hasStopped && (statuses.length > 0 || run.stops.length === 0));
  return {
    ...run,
    node: textOf(report.certname) ?? textOf(report.host),
    environment: textOf(report.environment),
    version: textOf(report.code_id) ?? textOf(report.configuration_version),
    time: Date.parse(textOf(report.start_time) ?? textOf(report.time) ?? '') || undefined,
    isFinished,
    listsAll: isFinished && statuses.length > 0,
  };
}

/** Undefined unless the text is meant as one report or several. Fails with `bad-run`. */
export function runsInReports(input: string, text: string): RecordedRun[] | undefined {
  const reports = documentsIn(input, text)?.map(fieldsOf);
  const whole = reports?.filter((report) => 'resource_statuses' in report || 'resource_events' in report);
  if (whole?.length === 0)
    throw badRun(`The report in ${input} is damaged or cut short: it has no resource_statuses.`);
  return whole?.map((report) => runOf(input, report));
}
