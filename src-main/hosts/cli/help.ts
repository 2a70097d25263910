import { takesValue, type Command, type CommandTable, type OptionSpec } from './command';

const MAX_LABEL_WIDTH = 28;

function columns(rows: [label: string, text: string][]): string {
  const width = Math.max(
    0,
    ...rows.map(([label]) => label.length).filter((length) => length <= MAX_LABEL_WIDTH),
  );
  const padded = (label: string): string =>
    label.length > width ? `${label}\n  ${' '.repeat(width)}` : label.padEnd(width);
  return rows.map(([label, text]) => `  ${padded(label)}  ${text}`).join('\n');
}

function labelOf(name: string, spec: OptionSpec): string {
  const flag = spec.short ? `-${spec.short}, --${name}` : `--${name}`;
  return takesValue(spec) ? `${flag} ${spec.value ?? spec.choices?.join('|')}` : flag;
}

export function commandHelp(title: string, summary: string, { args, options, details }: Command): string {
  const specs = Object.entries(options);
  const required = specs
    .filter(([, spec]) => spec.required)
    .map(([name, spec]) => labelOf(name, { ...spec, short: '' }));
  const rows = specs.map(([name, spec]): [string, string] => [
    labelOf(name, spec),
    spec.repeatable ? `${spec.help} (repeatable)` : spec.help,
  ]);
  const usage = `Usage: ${[title, ...args, ...required].join(' ')} [options]`;
  return [usage, `${summary}.`, details, `Options:\n${columns(rows)}`].filter(Boolean).join('\n\n');
}

export function groupHelp(title: string, summary: string, commands: CommandTable): string {
  return [
    `Usage: ${title} COMMAND [options]`,
    `${summary}.`,
    `Commands:\n${columns(Object.entries(commands).map(([name, entry]) => [name, entry.summary]))}`,
    `Run '${title} COMMAND --help' for a command's options.`,
  ].join('\n\n');
}
