"""What a GM is shown in private."""
