"""Dice, casualties, space battles and invasions."""
