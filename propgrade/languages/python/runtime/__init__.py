"""What runs inside the sandbox: it loads a submission, and makes the calls."""
