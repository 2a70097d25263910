import { basisLines, isSound, lacksCatalogs } from '../../../../src-shared/basis';
import { caveatsOfFile, type Piece } from '../../../../src-shared/questions/landed-file';
import { CODEBASE_OPTIONS, openNode } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { note, paint, placeText, print, printJson } from '../output';

const bytesOf = ({ text, bytes }: Piece): Buffer =>
  bytes === undefined ? Buffer.from(text) : Buffer.from(bytes, 'base64');

function printWithOrigins(pieces: readonly Piece[]): void {
  const rows = pieces.flatMap(({ text, lines }) => {
    const texts = text.split('\n');
    return lines.map((place, index) => [placeText(place), texts[index] ?? ''] as const);
  });
  const width = rows.reduce((most, [place]) => Math.max(most, place.length), 0);
  for (const [place, line] of rows) print(`${paint('dim', place.padEnd(width))}  ${line}`);
}

function printContent(pieces: readonly Piece[]): void {
  const bytes = Buffer.concat(pieces.map(bytesOf));
  // A terminal would obey the control characters of a codebase.
  if (process.stdout.isTTY) print(bytes.toString().replace(/\n$/, ''));
  else process.stdout.write(bytes);
}

export const command = defineCommand({
  args: ['DIR', 'PATH'],
  details:
    "PATH is the file's on the node. Fragments are assembled as concat does it.\n" +
    'The exit status is 1 if the catalog does not hold the bytes, or if the node has no catalog.',
  options: {
    origins: { help: 'Start each line with the template, file or fragment that it comes from' },
    format: { choices: ['text', 'json'], help: 'json gives each piece, with the origins of its lines' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir, path], options) {
    const { api, at } = await openNode(dir, options);
    const answer = await api.call('questions/file', { ...at, path });
    const { file, reason, basis } = answer;
    if (options.format === 'json') await printJson(JSON.stringify(answer));
    else if (file) (options.origins ? printWithOrigins : printContent)(file.pieces);
    if (reason !== undefined) note(`${answer.path} cannot be shown. ${reason}`);
    for (const line of [...caveatsOfFile(answer), ...(isSound(basis) ? [] : basisLines(basis))]) note(line);
    return file && !lacksCatalogs(basis) ? EXIT.fine : EXIT.failed;
  },
});
