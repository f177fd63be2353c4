"""The page: its server, and in static/ what the browser runs."""
