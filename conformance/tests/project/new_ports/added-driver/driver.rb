NAMES = "shdc".chars.product("A23456789TJQK".chars).map { |suit, rank| rank + suit }
deck = []
random = nil
$stdout.sync = true

$stdin.each_line do |line|
  case line.split
  in ["hello"] then puts "protocol 1"
  in ["load", *codes] then deck = codes.map { |code| NAMES[Integer(code)] }
  in ["seed", "classic", seed] then random = Random.new(Integer(seed))
  in ["shuffle", "classic"] then deck.shuffle!(random: random)
  in ["show"] then puts deck.join(" ")
  else next puts "= error unsupported"
  end
  puts "= ok"
end
