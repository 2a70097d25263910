module Catwalk
  # The manifest's values while Ruby code holds them. What it changes in place is reported to the compiler.
  # The counterpart is src-main/compiler/ruby/loans.ts.
  module Loans
    # `parts` are the value and every array and hash inside it. `image` is how the compiler knows them,
    # and `items` are the objects that they then held.
    Loan = Struct.new(:number, :parts, :image, :items)

    @held = {}
    @taken = []

    class << self
      # Runs a request, and settles the loans that it took. Requests inside it get the same objects.
      def during
        @taken.push([])
        yield
      ensure
        taken = @taken.pop
        @held.clear if @taken.empty?
        settle(taken.uniq(&:number)) unless taken.empty?
      end

      # `old_form` asks for :undef in place of nil, as older Puppets held it: everywhere, or at some keys of each part.
      def take(number, parts, old_form = false)
        if old_form == true
          parts = [Puppet::Parser::Functions.simplify(parts.first)]
        elsif old_form
          parts.zip(old_form) { |part, keys| keys.each { |key| part[key] = :undef } }
        end
        return parts.first unless number
        return parts.first.freeze if number == 'frozen'

        loan = @held[number] ||= Loan.new(number, parts, image_of(parts), items_of(parts))
        @taken.last << loan
        loan.parts.first
      end

      def held(numbers) = @held.values_at(*numbers).compact

      def settle(loans = @held.values)
        texts = []
        changes = loans.flat_map { |loan| changes_to(loan, texts) }
        return if changes.empty?

        on_loan = @held.values.flat_map(&:parts).each_with_object({}.compare_by_identity) { |part, set| set[part] = true }
        copies = [*loans, *@held.values].to_h { |loan| [loan.number, loan.parts] }.to_a
        Host.ask('changed', changes, copies, texts.uniq).each do |numbers, value|
          Host.ask('changed-frozen', numbers.first) unless Kept.update(numbers, value, on_loan)
        end
      end

      # Unlike `==`, this tells 1 from 1.0, and sees the order of a hash. Nil for what cannot be written.
      def image_of(value)
        Marshal.dump(value)
      rescue TypeError
        nil
      end

      private

      # Adds to `texts` what each string that was changed in place used to be.
      def changes_to(loan, texts)
        image = image_of(loan.parts)
        return [] if image && image == loan.image

        before = loan.image ? Marshal.load(loan.image) : []
        items_of(before).zip(loan.items) do |copies, objects|
          copies.zip(objects) { |copy, object| texts << copy if String === copy && copy.b != object.b }
        end
        loan.image = image
        loan.items = items_of(loan.parts)
        loan.parts.each_with_index.filter_map do |part, index|
          [loan.number, index, part] unless image && image_of(part) == image_of(before[index])
        end
      end

      def items_of(parts) = parts.map { |part| Hash === part ? part.values : Array === part ? part.dup : [part] }
    end
  end
end
