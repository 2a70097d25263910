# Sends the build script each file of the standard library that module code could have a use for.
require 'js.so'

LIBRARY = '/usr/local/lib/ruby/3.3.0'
BUNDLED_GEMS = %w[rexml matrix prime racc net-ftp net-smtp].freeze
TOOLS = /\A(bundler|drb|error_highlight|irb|js|prism|rdoc|reline|rinda|ruby_vm|syntax_suggest)\b/
RUBYGEMS_KEPT = %r{\Arubygems/(version|requirement|deprecate)\.rb\z}

roots = [LIBRARY] + Dir["/usr/local/lib/ruby/gems/*/gems/{#{BUNDLED_GEMS.join(',')}}-[0-9]*/lib"]
roots.each do |root|
  Dir.glob('**/*.rb', base: root).each do |name|
    next if name.match?(TOOLS) || (name.start_with?('rubygems') && !name.match?(RUBYGEMS_KEPT))

    JS.eval("#{name}\0".b + File.binread("#{root}/#{name}"))
  end
end
