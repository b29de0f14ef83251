"""What each view shows, as JSON. Nothing here knows of HTTP."""
