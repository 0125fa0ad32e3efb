"""`spacegm bench`, and the stand-in for Discord that it runs against. Nothing here is public."""
