"""The topics of standing orders, by which a question finds the order that answers it."""

RANK = "rank"
SHOP = "shop"
BALLOT = "ballot"
STORM = "storm"
DEFEND = "defend"
