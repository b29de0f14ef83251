"""The regions in which the same items are nearest."""
