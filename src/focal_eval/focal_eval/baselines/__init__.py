"""The methods that the paper compares GBCL with, and streaming LDA."""
