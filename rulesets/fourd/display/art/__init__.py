"""Pictures for cards and species, chosen by rule, so that any pack has them."""
