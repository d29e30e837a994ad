"""Grade a class: list the download, check what changed, and write what an instructor needs."""
