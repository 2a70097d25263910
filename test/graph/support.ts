import { analyse } from '../../src-main/analysis/analyse';
import { graphOf } from '../../src-main/engine/graph/graph-of';
import { buildPictureView } from '../../src-shared/graph/declutter';
import { DEFAULT_VIEW, type ViewOptions } from '../../src-shared/graph/options';
import type { View } from '../../src-shared/graph/view';
import { compileFiles, type Codebase } from '../support/compile';

export const graphFor = (codebase: Codebase) => graphOf(analyse(compileFiles(codebase)));

export const viewFor = (codebase: Codebase, options: Partial<ViewOptions> = {}) =>
  buildPictureView(graphFor(codebase), { ...DEFAULT_VIEW, ...options });

export const boxesIn = ({ boxes }: View) => boxes.map(({ id }) => id);

export const edgesIn = ({ edges }: View) =>
  edges
    .map(
      ({ from, to, refresh, back, count }) =>
        `${from} ${back ? '<' : ''}${refresh ? '~>' : '->'} ${to}${count > 1 ? ` ×${count}` : ''}`,
    )
    .sort();

export const WEB_SERVER = `
  class web::install { package { ['nginx', 'certbot']: } }
  class web::config { file { ['/etc/a', '/etc/b']: require => Package['nginx'], notify => Service['nginx'] } }
  class web::service { service { 'nginx': } }
  class web::params {}
  include web::params, web::install, web::config, web::service
`;

export const STAGE_CYCLE = `
  stage { 'setup': before => Stage['main'] }
  class repos { file { '/etc/apt/list': require => Package['curl'] } }
  class tools { package { 'curl': } }
  class { 'repos': stage => 'setup' }
  include tools
`;
