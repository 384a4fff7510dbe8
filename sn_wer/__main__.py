"""Lets a launcher start the command as `-m sn_wer`."""

from sn_wer.cli.main import main

raise SystemExit(main())
