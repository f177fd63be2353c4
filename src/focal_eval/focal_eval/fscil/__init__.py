"""Few-shot class-incremental learning: F2M, its baselines and their protocol."""
