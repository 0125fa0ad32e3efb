"""The cogs that make up `/gm`."""
