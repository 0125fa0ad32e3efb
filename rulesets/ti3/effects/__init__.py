"""The verbs that effects are written with. Importing this registers them."""

from rulesets.ti3.effects import combat, galaxy, goods, hands, politics

__all__ = ["combat", "galaxy", "goods", "hands", "politics"]
