"""What runs inside the sandbox for R. R is loaded into the runner, so the guards of the one hold for the other."""
