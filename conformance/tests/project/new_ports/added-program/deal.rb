deck = "shdc".chars.product("A23456789TJQK".chars).map { |suit, rank| rank + suit }
puts deck.shuffle(random: Random.new(Integer(ARGV[0]))).join(" ")
