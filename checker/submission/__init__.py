"""From a path to a submission: its files, and the script among them."""
