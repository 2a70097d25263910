import { expect, vi } from 'vitest';
import { variableValueIn } from '../../../src-main/compiler';
import { Session } from '../../../src-main/ruby/sandbox';
import { toJson } from '../../../src-main/values';
import { type Codebase, compileFiles, errorsIn, type Options } from '../../support/compile';

/** Compiles with the direct tier, and lists the requests that CRuby got all the same. */
export function compileWatched(codebase: Codebase, options?: Options) {
  const spy = vi.spyOn(Session.prototype, 'request');
  try {
    const compilation = compileFiles(codebase, { ...options, shortcuts: 'on' });
    return { compilation, requests: spy.mock.calls.map(([[name]]) => name) };
  } finally {
    spy.mockRestore();
  }
}

/** The same, once it has held that CRuby alone gives the same results, origins, problems and read set. */
function compileCompared(codebase: Codebase, options?: Options) {
  const { problems } = compileFiles(codebase, { ...options, shortcuts: 'compare' });
  expect(problems.filter(({ code }) => code === 'internal').map(({ message }) => message)).toEqual([]);
  return compileWatched(codebase, options);
}

export const modern = (name: string, body: string) => ({
  [`lib/puppet/functions/${name}.rb`]: `Puppet::Functions.create_function(:${name}) do\n${body}\nend`,
});

export const legacy = (name: string, body: string) => ({
  [`lib/puppet/parser/functions/${name}.rb`]: `require 'puppet/parser/functions'
    module Puppet::Parser::Functions
    newfunction(:${name}, type: :rvalue, doc: 'Text.') do |args|\n${body}\nend\nend`,
});

export function outcomeOf(codebase: Codebase) {
  const { compilation, requests } = compileCompared(codebase);
  const errors = errorsIn(compilation).map(({ message }) => message);
  return { result: toJson(variableValueIn(compilation, 'result') ?? null), requests, errors, compilation };
}
