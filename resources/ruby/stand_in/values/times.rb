module Puppet
  module Pops
    module Time
      NSECS_PER_SEC = 1_000_000_000

      class TimeData
        include Catwalk::Portable
        include Comparable
        attr_reader :nsecs

        def initialize(nsecs)
          @nsecs = nsecs
        end

        def <=>(other) = other.is_a?(self.class) ? nsecs <=> other.nsecs : to_f <=> other
        def +(other) = self.class.new(nsecs + nsecs_of(other))
        def to_i = nsecs / NSECS_PER_SEC
        def to_f = nsecs.fdiv(NSECS_PER_SEC)
        def to_s = Catwalk::Host.ask('text', self)
        def inspect = to_s
        def strftime(format) = Catwalk::Host.call('strftime', self, format)
        alias format strftime

        private

        def nsecs_of(other) = other.is_a?(TimeData) ? other.nsecs : (other * NSECS_PER_SEC).to_i
      end

      class Timespan < TimeData
        def self.parse(*args) = Catwalk::Host.ask('new', 'Timespan', args)

        def -(other) = Timespan.new(nsecs - nsecs_of(other))
        def total_seconds = to_i
        def to_wire = ['timespan', nsecs]
      end

      class Timestamp < TimeData
        def self.parse(*args) = Catwalk::Host.ask('new', 'Timestamp', args)
        def self.from_time(time) = new((time.to_r * NSECS_PER_SEC).to_i)
        def self.now = from_time(::Time.now)

        def -(other) = (other.is_a?(Timestamp) ? Timespan : Timestamp).new(nsecs - nsecs_of(other))
        def to_time = ::Time.at(Rational(nsecs, NSECS_PER_SEC)).utc
        def to_wire = ['timestamp', nsecs]
      end
    end
  end
end
