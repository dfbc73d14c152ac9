"""What runs under Node during a build. A step works on a copy of this directory."""
