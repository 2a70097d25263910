# Everything that is loaded before the snapshot is taken, and so is there at no cost in every interpreter.
require 'js.so'

require 'compat/missing_extensions'
require 'compat/older_rubies'
require 'compat/stable_sort'

# Puppet has these loaded, so modules use them without asking.
%w[
  base64 cgi/util csv date digest digest/md5 digest/sha1 digest/sha2 English erb fileutils forwardable ipaddr
  json monitor openssl ostruct pathname pp resolv securerandom set shellwords stringio strscan tempfile time
  timeout tmpdir uri yaml rubygems/version rubygems/requirement
].each { |feature| require feature }

%w[host failure wire loans code garbage server kept offline scratch puppetfile].each { |name| require "catwalk/#{name}" }

%w[
  errors puppet facter util util_helpers environment resource scope classes template_wrapper template_reach hocon
  values/rich values/times values/types values/type_tools values/data_types
  functions/modern functions/legacy
  types/allowed_values types/parameter types/property types/common_attributes types/provider types/provider_choice
  types/relations types/type_definition types/type types/core_types types/resource_api
  types/resource_list types/agent_catalog types/agent
  gaps
].each { |name| require "stand_in/#{name}" }

require 'compat/offline_resolv'
require 'catwalk/server_environment'
require 'catwalk/seeded_random'
require 'catwalk/patches'
require 'catwalk/require'

Catwalk::Patches.start
GC.start
