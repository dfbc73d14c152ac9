"""The soup search: many random starts, and a census of all that they leave."""
