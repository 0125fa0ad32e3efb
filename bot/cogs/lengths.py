"""The types of commands' text options. Discord will not let anyone type past an option's maximum.

Each is well above the limit of whatever reads the text, since a mention is longer than the name that it stands for,
and since that limit's refusal can say what is wrong.
"""

from discord.app_commands import Range

LONGEST_PHRASE = 200

Phrase = Range[str, None, LONGEST_PHRASE]
"""A name, a query, a time or some dice."""
Line = Range[str, None, 1000]
"""A reason, a question or a list."""
Paragraph = Range[str, None, 3000]
"""A ruling, a whisper or a dispute."""
Orders = Range[str, None, 6000]
"""As many typed orders as one message may hold."""
