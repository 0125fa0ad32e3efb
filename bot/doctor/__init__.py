"""`spacegm doctor`. It changes nothing. Nothing here is public."""
