package Deck::Page;

# Draws a card as a web page. It uses no image, so one font size scales it all.

use v5.20;
use warnings;

use Exporter qw(import);
our @EXPORT_OK = qw(card_page);

my %SUITS = (
    C => { name => 'Clubs',    entity => '&clubs;',  colour => 'black' },
    H => { name => 'Hearts',   entity => '&hearts;', colour => 'red' },
    D => { name => 'Diamonds', entity => '&diams;',  colour => 'red' },
    S => { name => 'Spades',   entity => '&spades;', colour => 'black' },
);

my %RANK_NAMES = ( A => 'Ace', J => 'Jack', Q => 'Queen', K => 'King' );

# The chess knight, queen and king.
my %FIGURES = ( J => '&#9822;', Q => '&#9819;', K => '&#9818;' );

# A spot is a column, A to C, and a place in it, 1 to 5. Lengths are in em.
my %LEFT = ( A => 0.60, B => 1.55, C => 2.50 );
my %TOPS = (
    A => [ 0.5, 1.5, 2.0, 2.5, 3.5 ],
    B => [ 0.5, 1.0, 2.0, 3.0, 3.5 ],
    C => [ 0.5, 1.5, 2.0, 2.5, 3.5 ],
);
my $MIDDLE_PLACE = 3;

my %SPOTS = (
    A  => [qw(B3)],
    2  => [qw(B1 B5)],
    3  => [qw(B1 B3 B5)],
    4  => [qw(A1 A5 C1 C5)],
    5  => [qw(A1 A5 B3 C1 C5)],
    6  => [qw(A1 A3 A5 C1 C3 C5)],
    7  => [qw(A1 A3 A5 B2 C1 C3 C5)],
    8  => [qw(A1 A3 A5 B2 B4 C1 C3 C5)],
    9  => [qw(A1 A2 A4 A5 B3 C1 C2 C4 C5)],
    10 => [qw(A1 A2 A4 A5 B2 B4 C1 C2 C4 C5)],
    map { $_ => [qw(A1 C5)] } keys %FIGURES,
);

my $STYLE = <<'END_CSS';
body { display: grid; place-items: center; min-height: 100vh; margin: 0; background: #1d5c3a; }
.card {
  position: relative; width: 3.75em; height: 5em; border-radius: 0.25em;
  background: #fff; box-shadow: 0 0.04em 0.2em #0008;
  font: 16vmin/1 "DejaVu Sans", "Segoe UI Symbol", Arial, sans-serif; font-variant-emoji: text;
}
.red { color: #c8102e; }
.black { color: #000; }
.inverted { transform: rotate(180deg); }
.index { position: absolute; width: 1.3em; font-size: 0.36em; text-align: center; }
.index:not(.inverted) { top: 0.35em; left: 0.15em; }
.index.inverted { right: 0.15em; bottom: 0.35em; }
.index b { display: block; letter-spacing: -0.1em; margin-right: 0.1em; }
.pip { position: absolute; display: flex; justify-content: center; width: 0.65em; height: 1em; }
.ace .pip { transform: scale(2.4); }
.face {
  position: absolute; inset: 0.5em 0.53em; display: grid; grid-template-rows: 1fr 1fr;
  border: 0.02em solid; border-radius: 0.08em; background: #fdf3d0;
}
.figure { display: grid; place-items: end center; font-size: 1.7em; line-height: 0.76; }
END_CSS

sub _pip {
    my ( $spot,   $entity ) = @_;
    my ( $column, $place )  = split //, $spot;
    my $class = $place > $MIDDLE_PLACE ? 'pip inverted' : 'pip';
    my $style = "left: $LEFT{$column}em; top: $TOPS{$column}[ $place - 1 ]em";
    return qq{<div class="$class" style="$style">$entity</div>};
}

# The face is double-headed, so that the card reads either way up.
sub _face {
    my ($rank) = @_;
    my $figure = $FIGURES{$rank} or return;
    return qq{<div class="face"><div class="figure">$figure</div>}
        . qq{<div class="figure inverted">$figure</div></div>};
}

# The whole page for a card such as "A.C".
sub card_page {
    my ($card) = @_;
    my ( $rank, $suit ) = split /[.]/, $card;
    my ( $suit_name, $entity, $colour ) = @{ $SUITS{$suit} }{qw(name entity colour)};

    my $title = ( $RANK_NAMES{$rank} // $rank ) . " of $suit_name";
    my $class = $rank eq 'A' ? "card $colour ace" : "card $colour";
    my $marks = join "\n",
        qq{<div class="index"><b>$rank</b>$entity</div>},
        qq{<div class="index inverted"><b>$rank</b>$entity</div>},
        _face($rank),
        map { _pip( $_, $entity ) } @{ $SPOTS{$rank} };

    return <<"END_HTML";
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$title</title>
<style>
$STYLE</style>
</head>
<body>
<div class="$class" role="img" aria-label="$title">
$marks
</div>
</body>
</html>
END_HTML
}

1;
