"""The page's behaviour, with no I/O: plain-data events go in, and plain-data updates come out."""
