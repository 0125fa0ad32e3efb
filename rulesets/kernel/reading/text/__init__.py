"""A line as words, and where in it the small words of English, the players and the options lie."""
