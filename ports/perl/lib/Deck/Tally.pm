package Deck::Tally;

# Counts how often a shuffle gives each order of a small hand.

use v5.20;
use warnings;

use Exporter qw(import);
our @EXPORT_OK = qw(tally);

use Deck;

# Every order of @cards, each as a reference to an array.
sub _orders {
    my @cards = @_;
    return [] if !@cards;
    my @orders;
    for my $first (@cards) {
        push @orders, map { [ $first, @$_ ] } _orders( grep { $_ ne $first } @cards );
    }
    return @orders;
}

# Calls $shuffle $times times, each on a new Deck of @cards, which must differ.
# Returns a count for each order, in lexicographic order of places in @cards.
sub tally {
    my ( $shuffle, $times, @cards ) = @_;
    my %count;
    for ( 1 .. $times ) {
        my $hand = Deck->new(@cards);
        $shuffle->($hand);
        $count{ $hand->as_string }++;
    }
    return map { $count{ Deck->new(@$_)->as_string } // 0 } _orders(@cards);
}

1;
