"""The screen at each point where a frame could end. Nothing is judged here."""
