import { z } from 'zod';
import type { Diagnostic } from '../diagnostic';
import { path, request, revision } from './contract';

export interface ValidationReport {
  /** Errors first. */
  diagnostics: Diagnostic[];
  /** How many were checked. */
  files: number;
  /** Files that were asked for, and are neither Puppet code, a template, YAML nor a Puppetfile. */
  passedOver: string[];
  /** Names that were not checked, since they may come from a module that is not at hand. */
  unchecked: string[];
}

export const validateRequests = {
  /** Checks files with no node: those that `paths` name or hold, or else all. Fails with `no-puppet-code`. */
  'validate/run': request({
    paths: z.array(path).optional(),
    rev: revision.optional(),
  }).returns<ValidationReport>(),
};
