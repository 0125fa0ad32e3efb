"""What an exported game comes with: a chronicle in plain text, and a score chart."""
