"""What several tests build their input from."""
