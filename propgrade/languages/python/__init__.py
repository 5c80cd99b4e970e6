"""Python scripts and notebooks. `runtime/` runs inside the sandbox, and the rest in the judge."""

from propgrade.sandbox import Runtime

RUNTIME = Runtime("propgrade.languages.python.runtime.session")
