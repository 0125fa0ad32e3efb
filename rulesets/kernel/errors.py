"""The ways the kernel says no. Each leaves the game exactly as it was."""


class Refusal(Exception):
    """Something a person asked for cannot be done. The message is for them, in kernel markup."""


class Barred(Refusal):
    """What was named was understood, and the rules do not allow it now."""


class Stale(Refusal):
    """The prompt that was answered has closed."""


class Incomplete(Refusal):
    """A required field has no value yet."""


class Unconfirmed(Refusal):
    """The move is legal but has a price, which the message names. Repeat it confirmed to go ahead."""
