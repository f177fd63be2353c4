"""Data sets, baselines and the FoCAL protocol."""
