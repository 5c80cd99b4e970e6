"""Processes, guards, limits and the protocol for running untrusted code. It knows no language."""

LIBRARY_FOLDERS = ("site-packages", "dist-packages", "lib-dynload", "DLLs")
