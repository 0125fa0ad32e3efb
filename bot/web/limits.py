"""The browser board's limits. docs/limits.md states them."""

REQUEST_BYTES = 16_384
REQUESTS_A_MINUTE = 600
"""From one player. Their moves also count against the limit that they have in Discord."""
SPECTATORS_REQUESTS_A_MINUTE = 3000
"""From all of a game's spectators together."""
PAGES = 2000
PAGES_OF_A_PLAYER = 8
PAGES_OF_SPECTATORS = 200
JOBS_WAITING = 100
"""Pictures, or views of a table, that are waiting to be built."""
SECONDS_TO_SEND = 10
"""A browser that takes longer to send a request, or to take an update, is dropped."""
