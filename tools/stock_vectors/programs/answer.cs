Console.WriteLine($".NET {Environment.Version}");
while (Console.ReadLine()?.Split(' ') is [_, var layer, var number, var seed])
{
    var n = int.Parse(number);
    var rng = new Random(int.Parse(seed));
    var answer = layer switch
    {
        "words" => Enumerable.Range(0, n).Select(_ => rng.Next()),
        "draws" => Enumerable.Range(0, 8).Select(_ => rng.Next(n)),
        "scaled" => Enumerable.Range(0, 8).Select(_ => (int)(rng.NextDouble() * n)),
        _ => TwoShuffles(rng, Enumerable.Range(0, n).ToArray()),
    };
    Console.WriteLine(string.Join(' ', answer));
}

static IEnumerable<int> TwoShuffles(Random rng, int[] cards)
{
    for (var round = 0; round < 2; round++)
    {
        rng.Shuffle(cards);
        foreach (var card in cards) yield return card;
    }
}
