"""What a line and a header mean, and the messages for lines that mean nothing."""
