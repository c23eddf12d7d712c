"""Users' own frames. record.py shows the whole flow, in which no stage knows of the next:

sources -> terminal -> snapshots -> cutting -> a spool of frames -> pacing -> a clip
"""
