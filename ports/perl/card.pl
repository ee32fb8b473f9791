#!/usr/bin/env perl

# The demo: shuffles, and writes a web page that shows the top card.

use v5.20;
use warnings;

use FindBin qw($RealBin);
use lib "$RealBin/lib";

use Getopt::Long qw(GetOptions);

use Deck       qw(classic_below fresh_order);
use Deck::Page qw(card_page);

my $MAX_SEED = 4_294_967_295;

sub usage_error {
    my ($problem) = @_;
    say STDERR "card.pl: $problem" if defined $problem;
    say STDERR 'usage: card.pl [--seed N] [--card RANK.SUIT]';
    exit 2;
}

GetOptions( 'seed=s' => \my $seed, 'card=s' => \my $card ) or usage_error();
usage_error("unexpected argument '$ARGV[0]'") if @ARGV;

# Without srand, Perl seeds itself from the system's entropy.
if ( defined $seed ) {
    usage_error("--seed needs a number from 0 to $MAX_SEED, not '$seed'")
        if $seed !~ /\A[0-9]+\z/ || $seed > $MAX_SEED;
    srand $seed;
}

my $deck = Deck->new( fresh_order() );
if ( defined $card ) {
    usage_error("--card needs a card such as A.C or 10.H, not '$card'")
        if !$deck->contains($card);
}
else {
    $deck->shuffle_classic( \&classic_below );
    ($card) = $deck->deal(1)->cards;
}

print "Content-Type: text/html; charset=utf-8\r\nCache-Control: no-store\r\n\r\n"
    if $ENV{GATEWAY_INTERFACE};
print card_page($card);
