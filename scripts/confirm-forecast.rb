# Applies the cases in test/agent/forecast/ with real Puppet, and checks that each comes out as its `puppet` says.
#
#   ruby scripts/confirm-forecast.rb MODULES [NAME]
#
# MODULES is a folder with stdlib, concat and the *_core modules. A case writes only below $root, a temporary
# folder. One that names packages, services or accounts has `noop`, or no `puppet`, and then is not applied at all.
require 'yaml'
require_relative 'real-puppet'

MODULES = File.expand_path(ARGV.fetch(0))
WANTED = Regexp.new(ARGV.fetch(1, ''))

# An agent has the catalog and the modules' lib/, but not their functions/, types/ or templates/.
def as_agent(folder, site, path)
  catalog = puppet(folder, 'catalog', 'compile', '--render-as=rich_data_json', "--manifest=#{site}", "--modulepath=#{path}")
  File.write("#{folder}/catalog.json", catalog[catalog.index(/^\{/)..])
  Dir["#{folder}/modules/*/{functions,types,templates,files}"].each { |each| FileUtils.rm_r(each) }
  ['--catalog', "#{folder}/catalog.json", '--preferred_serialization_format=rich_data_json']
end

def outputs_of(example, folder)
  site = "#{folder}/site.pp"
  FileUtils.mkdir_p(["#{folder}/root", "#{folder}/modules"])
  File.write(site, "$root = '#{folder}/root'\n#{example['site']}")
  example.fetch('files', {}).each do |path, text|
    FileUtils.mkdir_p(File.dirname("#{folder}/#{path}"))
    File.write("#{folder}/#{path}", text)
  end
  example.fetch('modules', []).each { |name| File.symlink("#{MODULES}/#{name}", "#{folder}/modules/#{name}") }
  path = "#{folder}/modules"
  code = example['agent'] ? as_agent(folder, site, path) : [site]
  apply = -> { puppet(folder, 'apply', *code, '--color=false', "--modulepath=#{path}", *('--noop' if example['noop'])) }
  outcome = example['puppet']
  runs = outcome.start_with?('settles', 'always ') ? 3 : 1
  written = -> { Dir["#{folder}/root/**/*"].select { |each| File.file?(each) }.map { |each| File.read(each) }.join }
  [*Array.new(runs) { apply.call }, written.call]
end

def as_said?(outcome, (*runs, written))
  verb, pattern = outcome.split(' ', 2)
  case verb
  when 'accepts' then !runs.first.match?(/^Error/)
  when 'settles' then !runs.first.match?(/^Error/) && !runs.last.match?(%r{^(Error|Notice: /Stage)})
  when 'says' then runs.first.match?(pattern)
  when 'always' then runs.last.match?(pattern)
  when 'writes' then written.match?(pattern)
  else raise "Unknown outcome: #{outcome}"
  end
end

examples = Dir["#{__dir__}/../test/agent/forecast/*.yaml"].flat_map { |file| YAML.safe_load_file(file, aliases: true).to_a }
chosen = examples.select { |name, example| example['puppet'] && name.match?(WANTED) }
wrong = chosen.reject do |name, example|
  outputs = Dir.mktmpdir { |folder| outputs_of(example, folder) }
  as_said?(example['puppet'], outputs).tap { |right| puts "NOT AS SAID: #{name}", outputs.last(2), '' unless right }
end
puts "#{chosen.size - wrong.size} of #{chosen.size} cases came out as said."
exit wrong.empty?
