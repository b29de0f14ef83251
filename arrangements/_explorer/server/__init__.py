"""Serving the page on this computer."""
