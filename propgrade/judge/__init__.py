"""From what a runner returned to a verdict and a score. It knows no language, and gives no hints."""
