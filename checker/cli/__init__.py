"""The `check` command. Each module imports what is heavy inside its commands, so that start-up is quick."""
