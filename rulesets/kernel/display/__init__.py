"""How a ruleset describes the table: markup, views and pictures. Nothing here draws."""
