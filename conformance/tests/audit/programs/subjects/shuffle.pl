# usage: shuffle.pl ALGORITHM
srand(time);
my @deck = map { my $suit = $_; map { "$_$suit" } qw(A 2 3 4 5 6 7 8 9 T J Q K) } qw(c d h s);
for my $i (0 .. 51) {
    my $j = $ARGV[0] eq "fair" ? $i + int rand(52 - $i) : int rand 52;
    @deck[$i, $j] = @deck[$j, $i];
}
print "@deck\n";
