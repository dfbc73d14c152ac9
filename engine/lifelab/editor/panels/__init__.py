"""The tabs of the side panel. Each is a module here, and three files in static/panels."""
