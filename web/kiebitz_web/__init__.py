"""The web board: routes that call the library and return the command line's JSON, and the pages that use them."""
