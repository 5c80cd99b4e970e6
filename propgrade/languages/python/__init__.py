"""Python scripts and notebooks. `runtime/` runs inside the sandbox, and the rest in the judge."""

RUNTIME = "propgrade.languages.python.runtime.session"
