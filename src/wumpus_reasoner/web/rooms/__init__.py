"""The page's answers for caves of rooms."""
