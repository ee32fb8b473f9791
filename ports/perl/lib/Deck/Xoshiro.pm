package Deck::Xoshiro;

# The standard generator: xoshiro256** (Blackman and Vigna), seeded by
# SplitMix64. It is predictable, so not for play with money.
#
# Sums and products wrap at 64 bits only under "use integer", and shifts are
# unsigned only outside it. Switching between the two costs nothing at run time.

use v5.20;
use warnings;
no warnings 'portable';    # the constants need 64 bits, as does all else here

my %spare_bits;    # by bound: how many low bits of an output a draw drops

sub _splitmix {
    my ($x) = @_;
    my @words;
    for ( 1 .. 4 ) {
        $x = do { use integer; $x + 0x9E3779B97F4A7C15 };
        my $z = _multiply( $x ^ ( $x >> 30 ), 0xBF58476D1CE4E5B9 );
        $z = _multiply( $z ^ ( $z >> 27 ), 0x94D049BB133111EB );
        push @words, $z ^ ( $z >> 31 );
    }
    return @words;
}

sub _multiply {
    my ( $x, $y ) = @_;
    use integer;
    return $x * $y;
}

# $seed is from 0 to 2**64 - 1, as an integer or a string of digits.
sub new {
    my ( $class, $seed ) = @_;
    my ( $s0, $s1, $s2, $s3 ) = _splitmix($seed);

    # A shuffle spends its time here. A closure with the step written in place
    # spares it a second call and four look-ups for every output.
    my ( $output, $t );
    my $draw = sub {
        my ($bound) = @_;
        while (1) {
            use integer;
            $output = $s1 * 5;
            $output = ( ( $output << 7 ) | ( ( $output >> 57 ) & 0x7F ) ) * 9;
            no integer;

            $t = $s1 << 17;
            $s2 ^= $s0;
            $s3 ^= $s1;
            $s1 ^= $s2;
            $s0 ^= $s3;
            $s2 ^= $t;
            $s3 = ( $s3 << 45 ) | ( $s3 >> 19 );

            return sprintf '%u', $output if !$bound;
            $output >>= $spare_bits{$bound} //= 64 - length sprintf '%b', $bound - 1;
            return $output if $output < $bound;
        }
    };
    return bless { draw => $draw, words => sub { ( $s0, $s1, $s2, $s3 ) } }, $class;
}

# The four words of state.
sub words {
    my ($self) = @_;
    return $self->{words}->();
}

sub next_output {
    my ($self) = @_;
    return $self->{draw}->();
}

# A function that takes $n, at least 2, and draws a number from 0 to $n - 1.
sub below_function {
    my ($self) = @_;
    return $self->{draw};
}

1;
