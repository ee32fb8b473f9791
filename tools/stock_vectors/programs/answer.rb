puts "Ruby #{RUBY_VERSION}"
$stdin.each_line do |line|
  _, layer, number, seed = line.split
  n = Integer(number)
  rng = Random.new(Integer(seed))
  cards = (0...n).to_a if layer == "decks"
  answer =
    case layer
    when "words" then Array.new(n) { rng.rand(2**32) }
    when "draws" then Array.new(8) { rng.rand(n) }
    when "scaled" then Array.new(8) { (rng.rand * n).floor }
    else Array.new(2) { cards = cards.shuffle(random: rng) }
    end
  puts answer.flatten.join(" ")
end
