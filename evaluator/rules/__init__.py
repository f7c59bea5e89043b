"""What poker is. Nothing in this package reads a file, prints or calls C."""
