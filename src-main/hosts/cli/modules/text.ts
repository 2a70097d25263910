import type * as Modules from '../../../../src-shared/modules';
import { EXIT, type OptionSpecs } from '../command';
import { paint, print, printJson } from '../output';

export const FORMAT_OPTION = {
  format: { choices: ['text', 'json'], help: 'The form of the output (default: text)' },
} as const satisfies OptionSpecs;

export async function show(format: string | undefined, json: object, lines: string[]): Promise<void> {
  if (format === 'json') await printJson(JSON.stringify(json));
  else for (const line of lines) print(line);
}

export function aligned(rows: string[][]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

const shortId = (text: string): string => (/^[\da-f]{40,}$/.test(text) ? text.slice(0, 12) : text);

export const resultLine = (result: Modules.InstallResult): string =>
  result.state === 'failed'
    ? `${paint('red', 'failed')}     ${result.name}: ${result.failure.message}`
    : `${result.state.padEnd(9)}  ${result.name} ${shortId(result.resolved)}`;

export const statusOf = (results: Modules.InstallResult[]): number =>
  results.some(({ state }) => state === 'failed') ? EXIT.failed : EXIT.fine;

export const storedLines = (modules: Modules.StoredModule[]): string[] =>
  aligned(
    modules.map(({ name, version = '-', bytes, lastUsed, origins }) => [
      name,
      version,
      `${Math.ceil(bytes / 1024)} kB`,
      `used ${dayOf(lastUsed)}`,
      origins.join(', '),
    ]),
  );

function pinText({ wanted, address, resolved }: Modules.PinInfo): string {
  const was = resolved && `(${shortId(resolved.to)} on ${dayOf(resolved.at)})`;
  return ['pinned to', wanted, was, address && `from ${address}`].filter(Boolean).join(' ');
}

function remarksOn({ note, dependencies }: Modules.ModuleInfo): string[] {
  const faults = dependencies
    .filter(({ state }) => state !== 'met')
    .map(
      ({ slug, range, found }) =>
        `Needs ${slug} ${range}, but ${found ? `${found} is here` : 'it is not here'}.`,
    );
  return [...(note ? [note] : []), ...faults].map((remark) => `  ${paint('yellow', remark)}`);
}

export function moduleLines(modules: Modules.ModuleInfo[]): string[] {
  const heads = aligned(
    modules.map(({ name, version = '-', state, pin, path }) => [
      name,
      version,
      state,
      pin ? pinText(pin) : path,
    ]),
  );
  return modules.flatMap((module, index) => [heads[index] ?? '', ...remarksOn(module)]);
}

export function deprecationText({ deprecation }: Modules.ForgeModule): string {
  if (!deprecation) return '';
  const { reason, successor } = deprecation;
  return `deprecated${reason ? `: ${reason}` : ''}${successor ? ` (use ${successor})` : ''}`;
}
