"""The process that runs a submission. It holds questions, and never an answer or a score."""
