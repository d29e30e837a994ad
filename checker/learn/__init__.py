"""A learner's way through a course: the workspace, progress, saves, and the reference once it is earned."""
