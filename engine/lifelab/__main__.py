"""`python -m lifelab` is the `lifelab` command."""

from lifelab.cli import main

raise SystemExit(main())
