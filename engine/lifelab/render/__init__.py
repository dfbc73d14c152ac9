"""Drawing cells: on a screen, as text or SVG, and as thumbnails."""
