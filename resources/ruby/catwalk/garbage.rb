module Catwalk
  # To find what is in use, this build of Ruby copies the machine's stack into a small buffer, and it crashes if
  # the stack is deep. So garbage is collected between requests, before Ruby feels the need in the middle of one.
  module Garbage
    OBJECTS = 700_000
    BYTES = 48 * 1024 * 1024
    @objects_at_last = GC.stat(:total_allocated_objects)

    def self.collect_if_due
      objects = GC.stat(:total_allocated_objects)
      return if objects - @objects_at_last < OBJECTS && GC.stat(:malloc_increase_bytes) < BYTES

      @objects_at_last = objects
      Kept.changed
      GC.start
    end
  end
end
