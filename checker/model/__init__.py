"""What all the packages speak of: failures and their owners, and the result."""
