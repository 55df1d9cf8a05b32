"""From the fields that a user gives to a checked position."""
