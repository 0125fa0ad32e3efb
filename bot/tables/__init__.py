"""Running games: locks, transactions, clocks and the outbox. No Discord, and nothing public."""
