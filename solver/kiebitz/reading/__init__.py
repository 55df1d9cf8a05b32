"""Reading values, files and rows as people write them."""
