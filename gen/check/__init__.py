"""One interpreter for instruction lists, and the domains that it runs them in."""
