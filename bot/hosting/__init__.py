"""What a process needs around the bot: its addresses, its log and its tuning. Nothing here is public."""
