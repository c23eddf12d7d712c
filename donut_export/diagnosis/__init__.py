"""What a port of donut.c does differently. verdict.py shows the whole flow:

evidence -> outline and motion -> a model, and a search for the causes that explain it -> words
"""
