"""What xterm-256color would show, and what it would answer. It knows nothing of frames."""

USUAL_TERMINAL = 80, 24
