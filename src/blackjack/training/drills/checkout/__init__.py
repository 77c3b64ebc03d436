"""The checkout: a timed test of card counting over whole shoes, with each mistake priced."""
