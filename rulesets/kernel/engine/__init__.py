"""The stored state and what runs it: steps, the journal, chance, decks, options and packs."""
