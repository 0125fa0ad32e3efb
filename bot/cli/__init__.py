"""The spacegm command."""
