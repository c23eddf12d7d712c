"""Text and its times, from files, pipes, Python code and running programs."""
