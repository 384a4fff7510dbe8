"""The `sn-wer` command: a module for each subcommand."""
