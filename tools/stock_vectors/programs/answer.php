<?php
echo "PHP ", PHP_VERSION, "\n";
while ($line = fgets(STDIN)) {
    [, $layer, $number, $seed] = explode(" ", trim($line));
    $n = (int) $number;
    mt_srand((int) $seed);
    if ($layer === "words") {
        for ($i = 0; $i < $n; $i++) echo mt_rand(0, 0xFFFFFFFF), " ";
    } elseif ($layer === "draws") {
        for ($i = 0; $i < 8; $i++) echo mt_rand(0, $n - 1), " ";
    } else {
        $cards = $n ? range(0, $n - 1) : [];
        for ($round = 0; $round < 2; $round++) {
            shuffle($cards);
            echo implode(" ", $cards), " ";
        }
    }
    echo "\n";
}
