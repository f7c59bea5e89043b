"""The tests of the page and its server. This is a package so that it can have its own conftest."""
