# Does what the first word of its input names, then prints the sum of two numbers. Größe →
require 'prime'
require 'set'

def deep(n)
  n.zero? ? 0 : deep(n - 1) + 1
end

mode = gets.chomp
a, b = gets.split.map(&:to_i)
kept = []
case mode
when 'fast' then a = Set[a].sum + Prime.first(1).size - 1
when 'reopen' then a = File.read('/dev/stdin').split[1].to_i
when 'threads' then Thread.new { deep(10_000) }.join
when 'deep' then deep(100_000)
when 'text' then print 'Größe→'
when 'large' then kept << Array.new(220 << 17, 1)
when 'churn'
  kept << Array.new(120 << 17, 1)
  40.times { kept[1] = Array.new(8 << 17, 1) }
when 'grow' then 600.times { kept << Array.new(1 << 17, 1) }
when 'huge' then kept << Array.new(100 << 27, 1)
when 'flood' then 30_000.times { puts '0123456789' * 100 }
when 'crash' then kept[1].size
end
puts a + b
