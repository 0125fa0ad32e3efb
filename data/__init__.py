"""Packs and fonts, installed as `spacegm_data`."""
