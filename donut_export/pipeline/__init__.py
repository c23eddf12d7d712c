"""From settings to files. export.py shows the whole flow."""
