"""`/gm`. Authority is checked where the change is made, in `bot.tables.gm`, and never by the front end."""
