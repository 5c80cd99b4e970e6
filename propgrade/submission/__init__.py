"""What a student handed in, as files in memory. It knows no language's syntax, and runs nothing."""
