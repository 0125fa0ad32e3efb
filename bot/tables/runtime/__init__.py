"""What runs with nobody asking: the clock, the outbox, computer seats, and the limits on requests."""
