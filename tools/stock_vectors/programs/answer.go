package main

import (
	"bufio"
	"fmt"
	"math/rand"
	randv2 "math/rand/v2"
	"os"
	"runtime"
	"strconv"
)

type generator interface {
	Float64() float64
	Shuffle(n int, swap func(i, j int))
}

// math/rand keeps its shuffle's draw private, so this stops a shuffle at its first swap.
func draw(rng generator, n int) (drawn int) {
	defer func() { recover() }()
	rng.Shuffle(n, func(_, j int) { drawn = j; panic("stop") })
	return
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	fmt.Fprintln(out, runtime.Version())
	var name, layer, written string
	var n int
	for {
		if _, err := fmt.Fscan(in, &name, &layer, &n, &written); err != nil {
			return
		}
		var rng generator
		var word func() uint64
		var intn func(int) int
		if name == "go" {
			seed, _ := strconv.ParseInt(written, 10, 64)
			old := rand.New(rand.NewSource(seed))
			rng, word, intn = old, func() uint64 { return uint64(old.Int63()) }, old.Intn
		} else {
			seed, _ := strconv.ParseUint(written, 10, 64)
			pcg := randv2.New(randv2.NewPCG(seed, 0))
			rng, word, intn = pcg, pcg.Uint64, pcg.IntN
		}
		repeat := func(times int, next func() any) {
			for i := 0; i < times; i++ {
				fmt.Fprint(out, next(), " ")
			}
		}
		switch layer {
		case "words":
			repeat(n, func() any { return word() })
		case "draws":
			repeat(8, func() any { return draw(rng, n) })
		case "intn":
			repeat(8, func() any { return intn(n) })
		case "scaled":
			repeat(8, func() any { return int(rng.Float64() * float64(n)) })
		default:
			cards := make([]int, n)
			for i := range cards {
				cards[i] = i
			}
			for round := 0; round < 2; round++ {
				rng.Shuffle(n, func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
				for _, card := range cards {
					fmt.Fprint(out, card, " ")
				}
			}
		}
		fmt.Fprintln(out)
	}
}
