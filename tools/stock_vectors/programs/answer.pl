use strict;
use warnings;
use List::Util qw(shuffle);

print "Perl $^V\n";
while (my $line = <STDIN>) {
    my (undef, $layer, $n, $seed) = split ' ', $line;
    srand $seed;
    my @answer;
    if ($layer eq 'words') {
        @answer = map { int rand 2**31 } 1 .. $n;
    } elsif ($layer eq 'decks') {
        my @once = shuffle 0 .. $n - 1;
        @answer = (@once, shuffle @once);
    } else {
        @answer = map { int rand $n } 1 .. 8;
    }
    print "@answer\n";
}
