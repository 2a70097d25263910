module Catwalk
  # A function's arguments and result, which it may have kept after its call. They are held weakly, so those
  # that nothing keeps cost no memory. The counterpart is src-main/compiler/ruby/kept.ts.
  module Kept
    @numbers = ObjectSpace::WeakMap.new
    @objects = ObjectSpace::WeakMap.new
    # By number, a digest of what the compiler takes the object to hold.
    @digests = []
    @changed = {}

    class << self
      # The result, each of its parts with a number and whether it has changed, and the numbers of each loan's parts.
      def reply(result, loans = [])
        lent = loans.map { |loan| [loan.number, loan.parts.map { |part| number_of(part) }] }
        returned = parts_of(result).map do |part|
          known = @numbers[part]
          [known || number_of(part), part, known && changed?(known, part)]
        end
        [result, returned, lent]
      end

      # Other Ruby code has changed its own copy of these objects. Gives false if one of them is frozen.
      def update(numbers, value, on_loan)
        alive = numbers.select { |number| @objects.key?(number) }
        digest = digest_of(value)
        alive.all? do |number|
          object = @objects[number]
          next false if object.frozen?

          object.replace(value) unless on_loan.key?(object)
          @digests[number] = digest
          true
        end
      end

      # Those that differ from what the compiler has, by number. From now on the collector leaves them alone.
      def changed
        @objects.keys.each do |number|
          object = @objects[number]
          @changed[number] = object if object && changed?(number, object)
        end
        @changed
      end

      private

      def number_of(object)
        @numbers[object] ||= (@digests.push(digest_of(object)).size - 1).tap { |number| @objects[number] = object }
      end

      def changed?(number, object) = @digests[number].nil? || @digests[number] != digest_of(object)
      def digest_of(object) = Loans.image_of(object)&.hash

      # A string, or every array and hash in a value.
      def parts_of(value)
        return value.frozen? ? [] : [value] if value.is_a?(String)

        seen = {}.compare_by_identity
        pending = [value]
        while (part = pending.pop)
          next if !(Array === part || Hash === part) || seen[part] || Wire.held?(part)

          seen[part] = true
          items = Hash === part ? part.values : part
          pending.concat(items.grep(Array), items.grep(Hash))
        end
        seen.keys
      end
    end

    Server.on('changed-since-call') { changed.sort_by(&:first) }
  end
end
