def depth(n)
  n.zero? ? 0 : 1 + depth(n - 1)
end

def count(n)
  n.zero? ? 0 : [1].sum { |one| one + count(n - 1) }
end

task = gets.chomp
a, b = gets.split.map(&:to_i)
case task
when "sum" then puts Thread.new { count(10_000 * (a + b)) / 10_000 }.value
when "recurse" then puts depth(a)
when "crash" then puts a / b
when "fill" then puts Array.new(a) { "x" * (1 << 20) }.size
end
