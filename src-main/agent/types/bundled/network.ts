import { type Check, faultUnless, matching, oneWord, without, yesOrNo } from '../checks';
import type { TypeRules } from '../rules';

const KEY_TYPE =
  /^(rsa|dsa|ed25519|ecdsa-sk|ed25519-sk|(sk-)?(ssh-(rsa|dss|ed25519)|ecdsa-sha2-nistp(256|384|521))((-cert-v01)?@openssh\.com)?)$/;

const keyType: Check = (value, key) =>
  faultUnless(KEY_TYPE.test(String(value)), `is not one of ${key.wordsOf('type').join(', ')}`);

const address: Check = (value) => {
  const text = String(value);
  const isV4 = /^\d{1,3}(\.\d{1,3}){3}$/.test(text) && text.split('.').every((part) => Number(part) <= 255);
  return isV4 || /^\s*[\da-f]*:[\da-f:.]+(%.+)?\s*$/i.test(text) ? undefined : 'is no IP address';
};

const hostName: Check = (value) =>
  String(value)
    .replace(/\.+$/, '')
    .split('.')
    .every((label) => /^\w([\w-]*\w)?$/.test(label))
    ? undefined
    : 'is no host name';

export const host: TypeRules = {
  checks: {
    name: hostName,
    ip: address,
    host_aliases: oneWord,
    comment: without(/[\r\n]/, 'a line break'),
  },
};

export const sshAuthorizedKey: TypeRules = {
  checks: {
    type: keyType,
    key: without(/\s/, 'white space: leave out the type and the comment'),
    options: matching(/^[-\w]+(=".*")?$/m, 'must be option or option="value"; give several as an array'),
    drop_privileges: yesOrNo,
  },
  validate: (key) =>
    key.has('user') || key.has('target') ? [] : [{ message: 'it needs a user or a target' }],
  automatic: (key) => key.requires('user', 'user', 'the key belongs to that user').slice(0, 1),
};

export const sshkey: TypeRules = {
  checks: {
    name: without(/[\s,]/, 'white space or commas: use host_aliases'),
    type: keyType,
    host_aliases: without(/[\s,]/, 'white space or commas: give an array'),
  },
};
