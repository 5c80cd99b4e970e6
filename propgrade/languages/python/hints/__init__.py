"""What Python's syntax and semantics tell about the cause of a failure."""
