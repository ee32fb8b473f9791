package FatalWarnings;

# "perl -c" succeeds in spite of warnings. Loading this first makes it fail.

use v5.20;
use warnings;

$SIG{__WARN__} = sub { die @_ };    ## no critic (RequireLocalizedPunctuationVars)

1;
