package Deck;

# A deck is an array of strings such as "A.C" and "10.H", top card first,
# with a mark for the next card to deal.

use v5.20;
use warnings;

use Exporter qw(import);
our @EXPORT_OK = qw(fresh_order standard_order card_from_code classic_below);

sub _suit_by_suit {
    my ( $suits, $ranks ) = @_;
    my @cards;
    for my $suit (@$suits) {
        for my $rank (@$ranks) {
            push @cards, "$rank.$suit";
        }
    }
    return @cards;
}

my @FRESH    = _suit_by_suit( [qw(C H D S)], [ 2 .. 10, qw(J Q K A) ] );
my @STANDARD = _suit_by_suit( [qw(S H D C)], [ 'A', 2 .. 10, qw(J Q K) ] );

# The first $size cards of an order, or all of them.
sub fresh_order {
    my ($size) = @_;
    return defined $size ? @FRESH[ 0 .. $size - 1 ] : @FRESH;
}

sub standard_order {
    my ($size) = @_;
    return defined $size ? @STANDARD[ 0 .. $size - 1 ] : @STANDARD;
}

# A card's code is its place in the standard order.
sub card_from_code {
    my ($code) = @_;
    return $STANDARD[$code];
}

# The classic shuffle's choice from 0 to $n - 1. Seed it with srand.
sub classic_below {
    my ($n) = @_;
    return int rand $n;
}

sub new {
    my ( $class, @cards ) = @_;
    return bless { cards => \@cards, dealt => 0 }, $class;
}

# Every card, dealt or not.
sub cards {
    my ($self) = @_;
    return @{ $self->{cards} };
}

sub as_string {
    my ($self) = @_;
    return join q{ }, @{ $self->{cards} };
}

sub remaining {
    my ($self) = @_;
    return @{ $self->{cards} } - $self->{dealt};
}

# Whether $card is among those not yet dealt.
sub contains {
    my ( $self, $card ) = @_;
    my $cards = $self->{cards};
    return 0 < grep { $_ eq $card } @$cards[ $self->{dealt} .. $#$cards ];
}

# Whether the deck, dealt cards included, has each of the 52 cards once.
sub is_full {
    my ($self) = @_;
    return join( q{ }, sort @{ $self->{cards} } ) eq join q{ }, sort @STANDARD;
}

# Returns the next $count cards as a hand, which is a Deck too. If there are
# too few, deals none and returns nothing.
sub deal {
    my ( $self, $count ) = @_;
    return if $count > $self->remaining;
    my $first = $self->{dealt};
    $self->{dealt} += $count;
    return Deck->new( @{ $self->{cards} }[ $first .. $self->{dealt} - 1 ] );
}

# Returns a hand of $count cards for each player, dealt round the table. If
# there are too few cards, deals none and returns an empty list.
sub deal_hands {
    my ( $self, $players, $count ) = @_;
    my $dealt = $self->deal( $players * $count ) or return;
    my @cards = $dealt->cards;
    my @hands = map { [] } 1 .. $players;
    push @{ $hands[ $_ % $players ] }, $cards[$_] for keys @cards;
    return map { Deck->new(@$_) } @hands;
}

# Both shuffles take back the dealt cards, and make each choice by calling
# $below->($n) for a number from 0 to $n - 1.

# Picks cards out of the pile until it is empty.
sub shuffle_classic {
    my ( $self, $below ) = @_;
    $self->{dealt} = 0;
    my $pile = $self->{cards};
    return if @$pile < 2;

    my @shuffled;
    push @shuffled, splice @$pile, $below->( scalar @$pile ), 1 while @$pile;
    $self->{cards} = \@shuffled;
    return;
}

# Fisher-Yates.
sub shuffle_standard {
    my ( $self, $below ) = @_;
    $self->{dealt} = 0;
    my $cards = $self->{cards};
    for my $i ( reverse 1 .. $#$cards ) {
        my $j = $below->( $i + 1 );
        @$cards[ $i, $j ] = @$cards[ $j, $i ];
    }
    return;
}

1;
