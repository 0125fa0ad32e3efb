"""Packs that people upload: checking them, and each server's library of them."""
