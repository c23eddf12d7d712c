"""Users' own frames. record.py shows the whole flow, in which no stage knows of the next:

sources -> terminal -> snapshots -> cutting, trimming -> recording -> pace, loops -> a clip
"""
