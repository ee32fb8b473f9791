import java.util.*;
import java.util.stream.*;

public class Answer {
    public static void main(String[] arguments) {
        System.out.println("JDK " + System.getProperty("java.version"));
        for (var input = new Scanner(System.in); input.hasNext(); ) {
            input.next();
            String layer = input.next();
            int n = Integer.parseInt(input.next());
            var rng = new Random(Long.parseLong(input.next()));
            var answer = new ArrayList<Integer>();
            if (layer.equals("decks")) {
                var cards = new ArrayList<>(IntStream.range(0, n).boxed().toList());
                for (int round = 0; round < 2; round++) {
                    Collections.shuffle(cards, rng);
                    answer.addAll(cards);
                }
            } else if (layer.equals("words")) {
                for (int i = 0; i < n; i++) answer.add(rng.nextInt() >>> 1);
            } else {
                for (int i = 0; i < 8; i++) {
                    answer.add(layer.equals("draws") ? rng.nextInt(n) : (int) (rng.nextDouble() * n));
                }
            }
            System.out.println(answer.stream().map(String::valueOf).collect(Collectors.joining(" ")));
        }
    }
}
