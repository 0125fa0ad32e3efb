"""Discord's protocol: acknowledging, replying, delivering the outbox and registering commands."""
