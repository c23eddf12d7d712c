"""What users can ask for, through the command, a config file or Python."""
