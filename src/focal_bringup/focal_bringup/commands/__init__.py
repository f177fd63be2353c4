"""One module for each group of `focal` commands. Each imports what is slow only when it runs."""
