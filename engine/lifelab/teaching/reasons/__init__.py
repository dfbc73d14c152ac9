"""Why a cell changes as it does: a module for each family of rules."""
