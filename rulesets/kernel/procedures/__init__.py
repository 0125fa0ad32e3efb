"""Ways of playing that games share: turns, sealed bids, votes, auctions, deals, windows and standing orders."""
