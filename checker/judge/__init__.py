"""Compare answers with fixtures, name the mistake, and score. No code of the learner's runs here."""
