"""How long each frame is shown, and where the frames loop."""
