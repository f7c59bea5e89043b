"""Speed, measured side by side. Run `make bench`."""
