# Loaded for Puppet 3 only. It brings back what Ruby 1.8 and 1.9 had.
TimeoutError = Timeout::Error
PLATFORM = RUBY_PLATFORM
TRUE = true
FALSE = false
NIL = nil

# A string was a list of its lines, so templates loop over a parameter that may be one name or several.
class String
  def each(&) = each_line(&)

  %i[map collect each_with_index select reject sort sort_by inject any? all? grep first].each do |name|
    define_method(name) { |*args, &block| lines.public_send(name, *args, &block) }
  end

  # Array(text) and *text must leave a string whole. They ask before they call to_a, so it stays unannounced.
  def method_missing(name, *) = name == :to_a ? lines : super
  def respond_to_missing?(*) = false
end

class Hash
  alias index key
  alias indexes values_at
end

class Array
  alias choice sample
  def nitems = count { |item| !item.nil? }
end

# A method hides the variable of its name from a template, so there must be none that Puppet 3 lacked.
Puppet::Parser::TemplateWrapper.undef_method(
  :uid, :gid, :get_env, :set_env, :uri_encode, :uri_unescape, :uri_query_encode, :create_erb, :deprecation_warning,
  :puppet_deprecation_warning, :warn_once, :log_exception, :then, :itself, :pp, :j, :jj
)
