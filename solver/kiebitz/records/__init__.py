"""What the records and reviews of both games share."""
