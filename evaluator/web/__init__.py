"""The local page. Its routes are its own, and are not a public interface."""
