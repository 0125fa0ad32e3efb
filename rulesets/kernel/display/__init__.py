"""How a ruleset describes the table: markup, views, and pictures as shapes. Nothing here makes pixels."""
