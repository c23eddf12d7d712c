"""--check: comparing what is there with what would be written."""
