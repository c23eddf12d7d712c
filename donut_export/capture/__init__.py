"""Users' own frames, from files, streams and running programs."""
