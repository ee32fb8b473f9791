#!/usr/bin/env perl

# Serves the deckcheck protocol on standard input and output.

use v5.20;
use warnings;

use FindBin qw($RealBin);
use lib "$RealBin/lib";

use IO::Handle;

use Deck        qw(card_from_code classic_below fresh_order standard_order);
use Deck::Tally qw(tally);
use Deck::Xoshiro;

my $BLOCK_SIZE  = 65_536;
my $DECK_SIZE   = 52;
my $MAX_PLAYERS = 52;
my $MAX_TALLIED = 7;
my $MAX_COUNT   = 999_999_999;

my %ORDERS = ( standard => \&standard_order, fresh => \&fresh_order );

my $deck = Deck->new;
my $generator;

# Seeding a shuffle gives it a "below".
my %SHUFFLES = (
    standard => {
        method   => 'shuffle_standard',
        max_seed => '18446744073709551615',
        seed     => sub { ( $generator = Deck::Xoshiro->new(shift) )->below_function },
    },
    classic => {
        method   => 'shuffle_classic',
        max_seed => '4294967295',
        seed     => sub { srand shift; \&classic_below },
    },
);

sub refuse {
    my ($code) = @_;
    die { refusal => $code };
}

# Compares with $max as text, since past 2**64 a number would be rounded.
sub number {
    my ( $word, $min, $max ) = @_;
    refuse('bad-request')
        if ( $word // q{} ) !~ /\A(?:0|[1-9][0-9]*)\z/
        || $word < $min
        || ( length $word <=> length $max || $word cmp $max ) > 0;
    return $word;
}

sub card {
    my ($word) = @_;
    return card_from_code( number( $word, 0, $DECK_SIZE - 1 ) );
}

sub no_more {
    my @extra = @_;
    refuse('bad-request') if @extra;
    return;
}

sub shuffle_named {
    my ($name) = @_;
    return $SHUFFLES{ $name // refuse('bad-request') } // refuse('unsupported');
}

sub seeded_generator {
    return $generator // refuse('not-seeded');
}

# Prints $count results of $next on one line, without holding them all.
sub say_each {
    my ( $count, $next ) = @_;
    print $_ > 1 ? q{ } : q{}, $next->() for 1 .. $count;
    print "\n";
    return;
}

sub serve_new {
    my ( $name, $size, @extra ) = @_;
    no_more(@extra);
    my $order = $ORDERS{ $name // q{} } // refuse('bad-request');
    $deck = Deck->new( $order->( defined $size ? number( $size, 0, $DECK_SIZE ) : () ) );
    return;
}

sub serve_seed {
    my ( $name, $seed, @extra ) = @_;
    my $shuffle = shuffle_named($name);
    no_more(@extra);
    $shuffle->{below} = $shuffle->{seed}->( number( $seed, 0, $shuffle->{max_seed} ) );
    return;
}

sub serve_shuffle {
    my ( $name, @extra ) = @_;
    my ( $method, $below ) = @{ shuffle_named($name) }{qw(method below)};
    no_more(@extra);
    $deck->$method( $below // refuse('not-seeded') );
    return;
}

sub serve_deal {
    my ( $count, @extra ) = @_;
    no_more(@extra);
    my $hand = $deck->deal( number( $count, 0, $MAX_COUNT ) ) or refuse('out-of-cards');
    say $hand->as_string;
    return;
}

sub serve_hands {
    my ( $players, $count, @extra ) = @_;
    no_more(@extra);
    my @hands =
        $deck->deal_hands( number( $players, 1, $MAX_PLAYERS ), number( $count, 0, $MAX_COUNT ) )
        or refuse('out-of-cards');
    say $_->as_string for @hands;
    return;
}

sub serve_script {
    my ( $name, @words ) = @_;
    my $method = shuffle_named($name)->{method};
    my @draws  = map { number( $_, 0, $MAX_COUNT ) } @words;

    my ( @bounds, $fault );
    my $trial = Deck->new( $deck->cards );

    # After a fault the shuffle runs out on zeros, and its result is dropped.
    $trial->$method(
        sub {
            my ($bound) = @_;
            return 0 if $fault;
            push @bounds, $bound;
            my $draw = shift @draws;
            return $draw if defined $draw && $draw < $bound;
            $fault = defined $draw ? 'draw-out-of-range' : 'draws-missing';
            return 0;
        }
    );
    say "@bounds";
    refuse($fault)            if $fault;
    refuse('draws-left-over') if @draws;
    $deck = $trial;
    return;
}

sub serve_tally {
    my ( $name, $size, $count, @extra ) = @_;
    my ( $method, $below ) = @{ shuffle_named($name) }{qw(method below)};
    no_more(@extra);
    my @cards = standard_order( number( $size, 2, $MAX_TALLIED ) );
    my $times = number( $count, 0, $MAX_COUNT );
    refuse('not-seeded') if !$below;
    say join q{ }, tally( sub { shift->$method($below) }, $times, @cards );
    return;
}

sub serve_outputs {
    my ( $count, @extra ) = @_;
    no_more(@extra);
    $count = number( $count, 0, $MAX_COUNT );
    my $seeded = seeded_generator();
    say_each( $count, sub { $seeded->next_output } );
    return;
}

sub serve_draws {
    my ( $bound, $count, @extra ) = @_;
    no_more(@extra);
    $bound = number( $bound, 2, $MAX_COUNT );
    $count = number( $count, 0, $MAX_COUNT );
    my $below = seeded_generator()->below_function;
    say_each( $count, sub { $below->($bound) } );
    return;
}

sub only_card {
    my ( $word, @extra ) = @_;
    no_more(@extra);
    return card($word);
}

my %HANDLERS = (
    new      => \&serve_new,
    seed     => \&serve_seed,
    shuffle  => \&serve_shuffle,
    deal     => \&serve_deal,
    hands    => \&serve_hands,
    script   => \&serve_script,
    tally    => \&serve_tally,
    outputs  => \&serve_outputs,
    draws    => \&serve_draws,
    load     => sub { $deck = Deck->new( map { card($_) } @_ ) },
    name     => sub { say only_card(@_) },
    contains => sub { say $deck->contains( only_card(@_) ) ? 'yes' : 'no' },
    hello    => sub { no_more(@_); say 'protocol 1' },
    count    => sub { no_more(@_); say $deck->remaining },
    show     => sub { no_more(@_); say $deck->as_string },
    check    => sub { no_more(@_); $deck->is_full or refuse('not-full-deck') },
    state    => sub { no_more(@_); say join q{ }, seeded_generator()->words },
);

sub serve {
    my ($request) = @_;
    my ( $verb, @words ) = split q{ }, $request;
    my $served = eval {
        my $handler = $HANDLERS{ $verb // q{} } // refuse('unsupported');
        $handler->(@words);
        1;
    };
    die $@ if !$served && ref $@ ne 'HASH';    # a bug must not pass for a refusal
    say $served ? '= ok' : "= error $@->{refusal}";
    return;
}

# sysread returns what is waiting, so the answers need one flush for each block.
my $input = q{};
while ( sysread( STDIN, $input, $BLOCK_SIZE, length $input ) // die "driver: $!\n" ) {
    my @requests = split /\n/, $input, -1;
    $input = pop @requests;
    serve($_) for @requests;
    STDOUT->flush or die "driver: $!\n";
}
serve($input) if length $input;
