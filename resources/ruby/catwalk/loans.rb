module Catwalk
  # The manifest's values while Ruby code holds them. What it changes in place is reported to the compiler.
  # The counterpart is src-main/compiler/ruby/loans.ts.
  module Loans
    # `parts` are the value and every array and hash inside it. `image` is how the compiler knows them.
    Loan = Struct.new(:number, :parts, :image)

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

      def take(number, parts)
        return parts.first unless number

        loan = @held[number] ||= Loan.new(number, parts, image_of(parts))
        @taken.last << loan
        loan.parts.first
      end

      def settle(loans = @held.values)
        changes = loans.flat_map { |loan| changes_to(loan) }
        Host.ask('changed', changes) unless changes.empty?
      end

      private

      def changes_to(loan)
        image = image_of(loan.parts)
        return [] if image && image == loan.image

        before = loan.image ? Marshal.load(loan.image) : []
        loan.image = image
        loan.parts.each_with_index.filter_map do |part, index|
          [loan.number, index, part] unless image && image_of(part) == image_of(before[index])
        end
      end

      # Unlike `==`, this tells 1 from 1.0, and sees the order of a hash. Nil for what cannot be written.
      def image_of(value)
        Marshal.dump(value)
      rescue TypeError
        nil
      end
    end
  end
end
