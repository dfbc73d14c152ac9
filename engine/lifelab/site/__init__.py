"""Assembling the static site, writing it to a directory and serving it."""

from lifelab.site.assembly import assemble
from lifelab.site.directory import build
from lifelab.site.server import Server, serve

__all__ = ["Server", "assemble", "build", "serve"]
