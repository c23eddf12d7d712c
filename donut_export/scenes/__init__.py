"""Scenes turn a moment into cell codes. They know nothing of pixels, fonts or files."""
