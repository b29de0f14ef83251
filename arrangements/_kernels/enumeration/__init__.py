"""Listing and counting cells."""
