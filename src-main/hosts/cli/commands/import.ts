import type { ImportRequest } from '../../../../src-shared/api/site';
import {
  CURL_COMMANDS,
  describeFactsSetAside,
  describeProgress,
  describeSite,
} from '../../../../src-shared/site';
import { CODEBASE_OPTIONS, openCodebase } from '../codebase-options';
import { defineCommand, EXIT, usageError, type OptionValues } from '../command';
import { print, printJson, showProgress } from '../output';

const SERVER_OPTIONS = {
  cacert: { value: 'FILE', help: "The certificate of the site's CA" },
  cert: { value: 'FILE', help: 'A client certificate that PuppetDB accepts' },
  key: { value: 'FILE', help: 'Its private key' },
  'token-file': { value: 'FILE', help: 'A token, in place of a certificate' },
  query: { value: 'PQL', help: `Only the nodes that this finds, such as 'facts.datacenter = "ams"'` },
} as const;

const HOW_TO = [
  "Give PuppetDB's address, such as https://puppetdb.example.com:8081. Or run these on its server, and give the files:",
  ...CURL_COMMANDS.map((line) => `  ${line}`),
  "Folders of catalogs will do too, and a server's cached facts and nodes (yaml/facts, yaml/node).",
].join('\n');

function sourceOf(sources: string[], options: OptionValues<typeof SERVER_OPTIONS>): ImportRequest['from'] {
  const url = sources.find((source) => /^\w+:\/\//.test(source));
  if (url !== undefined && sources.length > 1) throw usageError('Give either one address, or files.');
  const { cacert, cert, key, 'token-file': tokenFile, query: filter } = options;
  if (url !== undefined) return { url, cacert, cert, key, tokenFile, filter };
  const stray = (Object.keys(SERVER_OPTIONS) as (keyof typeof SERVER_OPTIONS)[]).find(
    (name) => options[name],
  );
  if (stray) throw usageError(`--${stray} needs an address, such as https://puppetdb.example.com:8081.`);
  return { paths: sources };
}

export const command = defineCommand({
  args: ['DIR', '[URL|FILE...]'],
  details: `${HOW_TO}\n\nWith neither, it describes the snapshot that there is.`,
  options: {
    ...SERVER_OPTIONS,
    classifier: { help: 'A classifier is in use: recover its classes from the catalogs' },
    forget: { help: 'Remove the snapshot' },
    format: { choices: ['text', 'json'], help: 'How to describe the snapshot' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir, ...rest], options) {
    const sources = rest.filter((source) => source !== undefined);
    if (options.forget && sources.length > 0) throw usageError('--forget takes no address or file.');
    if (options.node.length > 0) throw usageError('Choose nodes with --query.');
    const request = { from: sourceOf(sources, options), classifier: options.classifier };
    const api = await openCodebase(dir, options, { tellsOfSnapshot: true });
    // An import that is cancelled, and not killed, removes what it had written.
    const stop = new AbortController();
    process.once('SIGINT', () => stop.abort());
    if (options.forget) await api.call('site/forget', {});
    const site = await (
      sources.length === 0
        ? api.call('site/read', {})
        : api.call(
            'site/import',
            request,
            (progress) => showProgress(describeProgress(progress)),
            stop.signal,
          )
    ).finally(() => showProgress(''));
    if (options.format === 'json') await printJson(JSON.stringify({ snapshot: site }));
    else if (site) print([...describeSite(site, Date.now()), ...describeFactsSetAside(site)].join('\n'));
    else print(`This codebase has no snapshot${options.forget ? ' now.' : `.\n${HOW_TO}`}`);
    return EXIT.fine;
  },
});
