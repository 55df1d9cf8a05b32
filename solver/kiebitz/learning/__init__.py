"""One network and one trainer for both games."""
