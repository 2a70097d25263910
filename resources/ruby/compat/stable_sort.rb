# On Linux, Ruby sorts with the C library's merge sort, which keeps ties in order. This build does not,
# and a file rendered from a sorted list would differ from the server's.
class Array
  alias unstable_sort sort
  private :unstable_sort

  def sort(&compare)
    return unstable_sort unless compare

    positions = Array.new(size) { |position| position }
    ordered = positions.send(:unstable_sort) do |a, b|
      order = a < b ? compare.call(self[a], self[b]) : compare.call(self[b], self[a])
      raise ArgumentError, "comparison of #{self[a].class} with #{self[b].class} failed" if order.nil?

      (order > 0 ? 1 : -1) * (a < b ? 1 : -1)
    end
    ordered.map! { |position| self[position] }
  end

  def sort!(&) = replace(sort(&))
  def sort_by!(&) = block_given? ? replace(sort_by(&)) : enum_for(:sort_by!)
end

module Enumerable
  def sort(&) = to_a.sort(&)

  def sort_by(&key)
    return enum_for(:sort_by) unless key

    to_a.map { |item| [key.call(item), item] }.sort { |a, b| a[0] <=> b[0] }.map!(&:last)
  end
end
